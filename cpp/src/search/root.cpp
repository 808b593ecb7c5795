#include "search/root.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "search/bait.hpp"
#include "search/params.hpp"
#include "search/report.hpp"
#include "search/skill.hpp"
#include "search/tablebase.hpp"

namespace halma::search {
namespace {

using namespace eval;

int first_impression(const RootMove& move) { return move.biased(move.pick.lead); }

}  // namespace

Root::Root(const Job& job, bool is_main)
    : job_(job),
      position_(job.game.position()),
      is_main_(is_main),
      max_depth_(job.request.depth.value_or(kMaxDepth)),
      counter_(job.time, is_main),
      evaluator_(job.tables, job.game, {.plays_for_draws = job.options.level == kMaxLevel}),
      search_(job.game, job.tables, evaluator_, job.memory.tt, counter_,
              job.options.threads > 1 ? &job.memory.busy : nullptr) {
  const std::vector<Move>& allowed = job.request.moves;
  for (const Move move : position_.legal_moves())
    if (allowed.empty() || std::ranges::find(allowed, move) != allowed.end())
      moves_.push_back({.pick = {move, 0, 0}, .pv = {move}});
  lines_ = std::min<std::size_t>(job.request.lines, moves_.size());
  rate_moves();
  for (RootMove& move : moves_) move.value = move.pick.lead;

  const Skill& skill = kSkills[job.options.level - 1];
  bool is_known = job.options.table != nullptr;
  if (job.options.table) {
    probe_root(*job.options.table, job.game, moves_);
    max_depth_ = std::min(max_depth_, skill.depth);
  } else if (job.options.proof && job.options.level == kMaxLevel) {
    is_known = probe_root(job.options.proof, job.game, moves_);
  }
  if (!is_known && job.options.level < kMaxLevel) {
    const std::uint64_t seed = job.request.seed.value_or(job.options.seed);
    max_depth_ = std::min(max_depth_, apply_skill(skill, seed, job.game, evaluator_.distances(), moves_));
  } else if (!is_known && evaluator_.is_shut_out(position_, position_.turn())) {
    offer_bait(job.game, moves_, counter_);
  }
  std::ranges::stable_sort(moves_, std::greater(), first_impression);
  sort_by_rank(0);
  if (!is_main || is_known) return;

  const Seat seat = position_.turn();
  if (Planner::is_useful(job.game, seat, skill.plans_races, evaluator_))
    own_planner_.emplace(job.game, seat, evaluator_, counter_, job.memory.plans[seat]);
  if (position_.rules().players() != 2) return;
  // An uncalibrated estimate gains less with a move than a plan does, so with it both armies have a plan or neither.
  const bool rival_plans = evaluator_.model().is_calibrated()
                               ? Planner::is_useful(job.game, 1 - seat, skill.plans_races, evaluator_)
                               : own_planner_ && position_.is_playing(1 - seat);
  if (rival_plans) rivals_planner_.emplace(job.game, 1 - seat, evaluator_, counter_, job.memory.plans[1 - seat]);
  mate_ = std::make_unique<MateSearch>(job.game, evaluator_.distances(), job.memory.tt, counter_);
}

// The helpers have no plan, so what they store would be of no use in a race.
bool Root::wants_helpers() const {
  return job_.options.level == kMaxLevel && max_depth_ > 1 && !(own_planner_ && own_planner_->is_race());
}

void Root::iterate() {
  int settled_depths = 0;
  do {
    const int before = depth_;
    const Move best = moves_.front().pick.move;
    deepen();
    settled_depths = moves_.front().pick.move == best ? settled_depths + 1 : 0;
    counter_.check();
    if (is_main_ && job_.request.on_progress && depth_ > before) job_.request.on_progress(result());
  } while (depth_ < max_depth_ && !is_resolved() &&
           (is_main_ ? job_.time.allows_deeper_search(settled_depths) : !counter_.stopped()));
}

// The first depth is never pruned or stopped, so that there is always a sound answer.
void Root::deepen() {
  ++depth_;
  plan();
  search_.begin_iteration();
  if (mate_) mate_->allow(counter_.nodes());
  if (!search_lines()) {
    --depth_;
  } else if (mate_) {
    allow_mate_search();
    while (prove() && search_lines()) continue;
  }
}

void Root::rate_moves() {
  MovePicker picker(position_, evaluator_, 0);
  picker.open_stage(nullptr, true);
  while (const auto pick = picker.next())
    if (RootMove* move = find_move(moves_, pick->move)) move->pick = *pick;
  counter_.count(picker.rated());
}

// The rival's plan only makes the score right, so it gets a narrower beam.
void Root::plan() {
  // An army that is shut out chooses among several ways in, and a move without a plan would seem to lose the race.
  const std::size_t ways = evaluator_.is_shut_out(position_, position_.turn()) ? params::kBaitPieces : 1;
  const bool own = own_planner_ && own_planner_->deepen(depth_, moves_, std::max(lines_, ways));
  const bool rivals = rivals_planner_ && rivals_planner_->deepen(std::max(1, depth_ - 3));
  if (!own && !rivals) return;
  rate_moves();
  const std::size_t kept = depth_ == 1 ? 0 : lines_;
  std::ranges::stable_sort(std::span(moves_).subspan(kept), std::greater(), first_impression);
}

// Returns false if it was stopped.
bool Root::search_lines() {
  std::vector<RootMove> before = moves_;
  for (std::size_t line = 0; line < lines_ && (depth_ == 1 || !counter_.stopped()); ++line) search_line(line);
  std::ranges::stable_sort(std::span(moves_).first(lines_), std::greater(),
                           [](const RootMove& move) { return std::pair(move.rank(), move.biased(move.value)); });
  if (depth_ == 1 || !counter_.stopped()) return true;
  // Values from different depths do not compare, so several lines change only all together. And a move that loses is
  // not the best while others are still to be searched.
  if (lines_ > 1 || is_loss(moves_.front().value)) moves_ = std::move(before);
  return false;
}

// Aspiration windows: it starts with a narrow one around the last value, and widens it until the value falls inside.
void Root::search_line(std::size_t line) {
  sort_by_rank(line);
  const int expected = moves_[line].biased(moves_[line].value);
  if (is_loss(expected) && !moves_[line].is_settled()) {
    // Among moves that lose equally soon the first is kept, and that should be the one that looks best.
    std::ranges::stable_sort(same_rank(line), std::greater(), first_impression);
    moves_[line].value = expected;
  }
  int width = depth_ < params::kAspirationDepth || is_decided(expected) ? 2 * kInfinite : params::kAspirationWindow;
  Window window{std::max(expected - width, -kInfinite), std::min(expected + width, kInfinite)};
  for (; !moves_[line].is_settled(); width = std::min(3 * width, 2 * kInfinite)) {
    const std::optional<int> value = search_moves(same_rank(line), window);
    if (!value) {
      sort_by_rank(line);
    } else if (counter_.stopped() || (*value > window.alpha && *value < window.beta)) {
      return;
    } else if (*value <= window.alpha) {
      window.alpha = std::max(*value - width, -kInfinite);
    } else {
      window.beta = std::min(*value + width, kInfinite);
    }
  }
}

// Brings the best of the moves to the front. Returns nothing if one of them has lost its rank meanwhile.
std::optional<int> Root::search_moves(std::span<RootMove> moves, Window window) {
  const int top = first_impression(*std::ranges::max_element(moves, {}, first_impression));
  int best = -kInfinite;
  // By their places at first. One that another thread has in hand is added again at the end.
  std::vector<std::pair<Move, int>> order;
  for (const RootMove& move : moves) order.emplace_back(move.pick.move, depth_ == 1 ? 0 : order.size());
  for (std::size_t next = 0; next < order.size() && best < window.beta; ++next) {
    const auto [played, index] = order[next];
    RootMove& move = next < moves.size() ? moves[next] : *find_move(moves, played);
    move.pick.gap = top - first_impression(move);
    const auto mark = search_.take_on(position_, move.pick, index, depth_, window);
    if (!mark && next < moves.size()) {
      order.emplace_back(played, index);
      continue;
    }
    const auto unbiased = [&](int bound) { return is_decided(bound) ? bound : bound - move.bias; };
    const auto value =
        search_.search_root_move(move.pick, index, depth_, {unbiased(window.alpha), unbiased(window.beta)}, best);
    if (!value) continue;
    const bool improves = move.biased(*value) > window.alpha;
    if (improves && !is_loss(*value) && is_refuted(move)) return {};
    if (depth_ > 1 && counter_.stopped()) break;
    best = std::max(best, move.biased(*value));
    if (!improves) continue;
    window.alpha = best;
    move.value = *value;
    move.pv = {move.pick.move};
    if (best < window.beta) move.pv.insert(move.pv.end(), search_.continuation().begin(), search_.continuation().end());
    std::rotate(moves.data(), &move, &move + 1);
  }
  return best;
}

// A new best move has to be as safe as the one that it replaces.
bool Root::is_refuted(RootMove& move) {
  if (!mate_ || move.no_loss_within >= horizon_) return false;
  mate_->look_for_loss(move, horizon_);
  return move.is_settled();
}

void Root::allow_mate_search() {
  const auto is_near_end = [](const RootMove& move) { return !move.is_settled() && is_decided(move.value); };
  const bool at_end = std::ranges::any_of(lines(), is_near_end) || horizon_ == 0;
  const std::uint64_t nodes = counter_.nodes();
  if (depth_ == max_depth_) {
    mate_->allow(params::kMateLeastNodesAtLastDepth + nodes);
  } else if (at_end) {
    mate_->allow(params::kMateLeastNodesAtEnd + nodes);
  } else {
    mate_->allow(params::kMateLeastNodes + nodes * params::kMatePercent / 100);
  }
}

// Pushes the horizon out, as far as the nodes allow. Returns whether a line has been refuted, and has to be replaced.
bool Root::prove() {
  const int farthest = job_.options.level == kMaxLevel ? std::min(depth_ + params::kMateLookahead, kMaxDepth) : depth_;
  while (horizon_ < farthest && !is_resolved()) {
    std::size_t wins = 0;
    for (RootMove& move : moves_) {
      if (wins < lines_) mate_->look_for_win(move, horizon_ + 1);
      if (move.proved > 0) ++wins;
    }
    sort_by_rank(0);
    // If all moves seem to lose, all are looked at. The worst go first, so that the best stays on top meanwhile.
    const std::size_t suspects = is_loss(moves_[lines_ - 1].value) ? moves_.size() : lines_;
    bool refuted = false;
    for (std::size_t index = suspects; index-- > 0;) {
      RootMove& move = moves_[index];
      if (move.is_settled()) continue;
      mate_->look_for_loss(move, horizon_ + 1);
      refuted = refuted || (index < lines_ && move.is_settled());
    }
    sort_by_rank(0);
    if (refuted) return true;
    if (mate_->has_run_out()) break;
    ++horizon_;
  }
  return false;
}

std::span<RootMove> Root::same_rank(std::size_t from) {
  const std::span<RootMove> rest = std::span(moves_).subspan(from);
  return {rest.begin(), std::ranges::find_if(rest, [&](const RootMove& move) { return move.rank() < rest[0].rank(); })};
}

// Moves that are proved to end equally soon go by how they look.
void Root::sort_by_rank(std::size_t from) {
  std::ranges::stable_sort(std::span(moves_).subspan(from), std::greater(), [](const RootMove& move) {
    return std::pair(move.rank(), move.is_settled() ? move.pick.lead : 0);
  });
}

// Whether a deeper search would change nothing.
bool Root::is_resolved() const {
  if (position_.rules().players() == 1 && lines_ == 1 && own_planner_ && own_planner_->is_optimal()) return true;
  // Without a proof, reductions can hide a shorter win for a few plies.
  constexpr int kPliesToSpare = 4;
  return std::ranges::all_of(lines(), [&](const RootMove& move) {
    if (move.is_settled() || move.value == kWin - 1) return true;
    return !mate_ && is_decided(move.value) && plies_to_end(move.value) + kPliesToSpare <= depth_;
  });
}

SearchResult Root::result() {
  std::vector<RootMove> best(lines().begin(), lines().end());
  // A move that seems to lose outranks one that is proved to only for as long as the search goes on.
  if (lines_ == 1 && is_loss(best[0].value)) {
    for (const RootMove& move : moves_)
      if (move.is_settled() && move.manners == best[0].manners && move.value > best[0].value) best[0] = move;
  }
  return {report(job_.game, job_.options.table.get(), evaluator_, best), depth_, job_.time.nodes(),
          job_.time.seconds()};
}

}  // namespace halma::search
