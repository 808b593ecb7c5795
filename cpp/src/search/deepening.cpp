#include "search/deepening.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "eval/expectation.hpp"
#include "eval/params.hpp"
#include "search/ending.hpp"
#include "search/root.hpp"
#include "search/search.hpp"
#include "support/workers.hpp"

namespace halma::search {
namespace {

int deepest(const Job& job) { return std::min(job.request.depth.value_or(kMaxDepth), job.skill.depth); }

class Deepening {
 public:
  explicit Deepening(const Job& job);

  SearchResult run();

 private:
  bool deepen();
  bool plan();
  bool search_lines();
  std::uint64_t nodes_for_mate_search() const;
  void start_helpers();
  void help(const eval::Plans& plans, std::vector<RootMove> moves, int depth);
  SearchResult result();

  const Job& job_;
  const Position& position_;
  int max_depth_;
  int depth_ = 0;
  NodeCounter counter_;
  eval::Evaluator evaluator_;
  Root root_;
  Search search_;
  std::optional<Planner> own_planner_;
  std::optional<Planner> opponents_planner_;
  std::atomic<bool> stop_helpers_ = false;
  std::optional<Workers> helpers_;
};

Deepening::Deepening(const Job& job)
    : job_(job),
      position_(job.game.position()),
      max_depth_(deepest(job)),
      counter_([&job](std::uint64_t nodes) { return job.time.check(nodes, true); }),
      evaluator_(job.tables, position_, {.plays_for_draws = job.options.level == kMaxLevel}, job.memory.model),
      root_(job, evaluator_, counter_),
      search_(job.game, evaluator_, job.memory.tt, counter_, job.options.threads > 1 ? &job.memory.busy : nullptr) {
  const Seat seat = position_.turn();
  if (job.options.table || !Planner::is_useful(position_, job.skill, evaluator_)) return;
  own_planner_.emplace(position_, seat, job.skill, evaluator_, counter_, job.memory.plans[seat]);
  // An estimate falls faster or slower along a line than a plan's count does, so both armies have a plan or neither.
  if (position_.rules().players() == 2 && position_.is_playing(1 - seat))
    opponents_planner_.emplace(position_, 1 - seat, job.skill, evaluator_, counter_, job.memory.plans[1 - seat]);
}

SearchResult Deepening::run() {
  // The depths that have gone by since the best move last changed.
  for (int stable = 0;; ++stable) {
    const Move best = root_.moves().front().move;
    const bool is_complete = deepen();
    if (root_.moves().front().move != best) stable = -1;
    counter_.check();
    if (is_complete && job_.request.on_progress) job_.request.on_progress(result());
    const bool is_shortest =
        position_.rules().players() == 1 && root_.lines().size() == 1 && own_planner_ && own_planner_->is_optimal();
    if (depth_ == max_depth_ || is_shortest || root_.is_resolved() || !job_.time.allows_deeper_search(stable + 1))
      return result();
  }
}

// Returns false if it was stopped before it had searched all lines. The first depth never is.
bool Deepening::deepen() {
  ++depth_;
  if (plan() || depth_ == 1) start_helpers();
  if (!search_lines()) {
    --depth_;
    return false;
  }
  const std::uint64_t node_limit = counter_.nodes() + nodes_for_mate_search();
  const int plies = job_.options.level == kMaxLevel ? std::min(depth_ + params::kMateLookahead, kMaxDepth) : depth_;
  while (root_.look_for_ends(plies, node_limit)) {
    start_helpers();
    if (!search_lines()) break;
  }
  return true;
}

// Returns whether the evaluation has a new plan.
bool Deepening::plan() {
  const std::size_t lines = root_.lines().size();
  const bool own = own_planner_ && own_planner_->deepen(depth_, root_.moves(), lines);
  const bool opponents =
      opponents_planner_ && opponents_planner_->deepen(std::max(1, depth_ - params::kOpponentsPlanLag));
  if (!own && !opponents) return false;
  root_.evaluate_moves(depth_ == 1 ? 0 : lines);
  return true;
}

// Returns false if it was stopped.
bool Deepening::search_lines() {
  const std::size_t lines = root_.lines().size();
  // Values from different depths do not compare, so several lines change only all together.
  std::vector<RootMove> before;
  if (lines > 1) before.assign(root_.moves().begin(), root_.moves().end());
  for (std::size_t line = 0; line < lines; ++line)
    search_.search_root(root_.candidates(line), depth_, [&](RootMove& move) { return root_.is_safe(move); });
  const bool is_complete = depth_ == 1 || !counter_.stopped();
  if (lines > 1 && !is_complete) root_.restore(std::move(before));
  root_.sort(lines);
  return is_complete;
}

std::uint64_t Deepening::nodes_for_mate_search() const {
  const std::uint64_t nodes = counter_.nodes();
  if (depth_ == max_depth_) return params::kMateLeastNodesAtLastDepth + nodes;
  const auto nears_end = [&](const RootMove& move) {
    if (move.is_settled()) return false;
    const Position end = after(position_, move.pv);
    return move.proved ||
           (std::ssize(move.pv) <= depth_ + params::kMateLookahead && (end.is_over() || is_past_move_limit(end)));
  };
  if (depth_ == 1 || std::ranges::any_of(root_.lines(), nears_end)) return params::kMateLeastNodesAtEnd + nodes;
  return params::kMateLeastNodes + nodes * params::kMatePercent / 100;
}

// A plan is part of the table's keys, so helpers that had another would search in vain. They start anew instead.
void Deepening::start_helpers() {
  if (job_.options.threads == 1 || job_.options.level < kMaxLevel || max_depth_ == 1) return;
  helpers_.reset();
  stop_helpers_ = false;
  const std::span<const RootMove> moves = root_.candidates(0);
  helpers_.emplace(job_.options.threads - 1, stop_helpers_,
                   [this, plans = evaluator_.estimator().plans(), copy = std::vector(moves.begin(), moves.end()),
                    depth = depth_](int /*index*/) { help(plans, copy, depth); });
}

void Deepening::help(const eval::Plans& plans, std::vector<RootMove> moves, int depth) {
  NodeCounter counter([&](std::uint64_t nodes) { return job_.time.check(nodes, false) || stop_helpers_; });
  eval::Evaluator evaluator(job_.tables, position_);
  for (Seat seat = 0; seat < kMaxSeats; ++seat)
    if (plans[seat]) evaluator.estimator().set_plan(seat, plans[seat]);
  const auto search = std::make_unique<Search>(job_.game, evaluator, job_.memory.tt, counter, &job_.memory.busy);
  const std::size_t lines = std::min<std::size_t>(job_.request.lines, moves.size());
  for (; depth <= max_depth_ && !counter.stopped(); ++depth, counter.check())
    for (std::size_t line = 0; line < lines; ++line) search->search_root(std::span(moves).subspan(line), depth);
}

SearchResult Deepening::result() {
  std::vector<Line> lines;
  for (const RootMove& move : root_.lines()) {
    Score score =
        move.proved ? *move.proved : Score{move.value, {}, eval::expectation(evaluator_, position_, move.value)};
    // Alone, any line that finishes is a proof.
    if (position_.rules().players() == 1 && after(position_, move.pv).has_won(0))
      score.plies_to_end = static_cast<int>(move.pv.size());
    lines.push_back({score, move.pv});
  }
  return {lines, depth_, job_.time.nodes(), job_.time.seconds()};
}

double most_nodes(const Job& job) {
  const SearchRequest& request = job.request;
  const double by_time = job.time.most_seconds().value_or(kMaxSeconds) * params::kNodesPerSecond * job.options.threads;
  double by_depth = params::kNodesAtDepthZero * request.lines;
  for (int depth = 0; depth < deepest(job); ++depth) by_depth *= params::kBranchingFactor;
  return std::min({by_time, by_depth, request.nodes ? static_cast<double>(*request.nodes) : by_time});
}

}  // namespace

SearchResult run_search(const Job& job) {
  job.time.allot(job.game.position(), job.tables.distances);
  job.memory.tt.new_search(most_nodes(job));
  return std::make_unique<Deepening>(job)->run();  // too large for a small thread's stack
}

}  // namespace halma::search
