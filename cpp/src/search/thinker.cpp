#include "search/thinker.hpp"

#include <algorithm>
#include <utility>

#include "search/level.hpp"
#include "search/lure.hpp"
#include "search/table_search.hpp"
#include "support/random.hpp"
#include "support/workers.hpp"

namespace halma::search {
namespace {

// A line stops where repetition or the move limit ends the game.
void trim_to_legal(const Game& game, std::vector<Move>& pv) {
  Position position = game.position();
  std::vector<std::uint64_t> keys;
  for (std::size_t ply = 0; ply < pv.size(); ++ply) {
    position.play(pv[ply]);
    keys.push_back(position.key());
    if (game.occurrences(position) + std::ranges::count(keys, position.key()) >= 3 ||
        position.move_number() > game.rules().options().max_moves)
      pv.resize(ply + 1);
  }
}

bool repeats(const Game& game, Move move) {
  Position next = game.position();
  next.play(move);
  return game.occurrences(next) > 0;
}

double most_nodes(const SearchRequest& request, int threads) {
  constexpr double kNodesPerSecond = 15e6;
  const double by_time = request.seconds.value_or(kMaxSeconds) * kNodesPerSecond * threads;
  return request.nodes ? std::min(by_time, static_cast<double>(*request.nodes)) : by_time;
}

}  // namespace

Thinker::Thinker(const Game& game, const SearchRequest& request, const EngineOptions& options, const Setting& setting,
                 Memory& memory, Budget& budget)
    : game_(game),
      position_(game.position()),
      request_(request),
      options_(options),
      setting_(setting),
      memory_(memory),
      budget_(budget),
      evaluator_(setting.make_evaluator()),
      depth_(std::min(request.depth.value_or(kMaxDepth), kLevels[options.level - 1].depth)) {}

SearchResult Thinker::think() {
  memory_.table.begin_search(most_nodes(request_, options_.threads));
  if (options_.table) return follow_table(*options_.table);
  const std::vector<RootMove> moves = root_moves(request_.moves);
  const bool full_strength = options_.level > kLastCasualLevel;
  if (full_strength && request_.lines == 1 && request_.moves.empty() && has_been_shut_out(game_)) {
    if (const auto move = Lure(game_, budget_).choose(moves)) return reported(result({to_line(*move)}, 1));
  }
  if (is_race(position_, evaluator_.terrain(), full_strength)) {
    if (std::optional<SearchResult> found = race(moves)) return *std::move(found);
  }
  return search_tree(moves, true);
}

std::vector<RootMove> Thinker::root_moves(const std::vector<Move>& allowed) {
  std::vector<RootMove> moves = rate_root_moves(position_, evaluator_, allowed);
  const int most = kLevels[options_.level - 1].blur;
  Random random(options_.seed ^ position_.key() ^ scramble(game_.moves().size()));
  for (RootMove& move : moves) move.blur = random.below(most + 1);
  return moves;
}

SearchResult Thinker::result(std::vector<Line> lines, int depth) const {
  for (Line& line : lines) trim_to_legal(game_, line.pv);
  return {std::move(lines), depth, budget_.nodes(), budget_.seconds()};
}

SearchResult Thinker::reported(SearchResult found) const {
  if (request_.on_progress) request_.on_progress(found);
  return found;
}

SearchResult Thinker::follow_table(const Table& table) {
  std::vector<JudgedMove> ranked = rank_by_table(table, game_, request_.moves);
  budget_.spend(ranked.size(), true);
  int depth = std::max(1, ranked.front().verdict.plies);
  if (ranked.front().verdict.result == Result::kDraw) {
    // All drawing moves are alike to the table, but some give the opponent more room to go wrong.
    std::vector<Move> drawing;
    for (const JudgedMove& move : ranked)
      if (move.verdict.result == Result::kDraw) drawing.push_back(move.move);
    const SearchResult best = search_tree(root_moves(drawing), false);
    const auto chosen = std::ranges::find(ranked, best.move(), &JudgedMove::move);
    std::rotate(ranked.begin(), chosen, chosen + 1);
    depth = best.depth;
  }
  ranked.resize(std::min<std::size_t>(ranked.size(), request_.lines));
  std::vector<Line> lines;
  lines.reserve(ranked.size());
  for (const JudgedMove& move : ranked) lines.push_back(line_by_table(table, position_, move));
  return reported(result(std::move(lines), depth));
}

std::optional<SearchResult> Thinker::race(const std::vector<RootMove>& moves) {
  Plan& plan = memory_.plans[position_.turn()];
  const bool held_up = is_held_up(game_);
  RaceSearch race(position_, evaluator_, budget_, moves, request_.lines, plan, held_up);
  // The tree gets the rest of the budget if the race has found no way, or if there may be something to prove.
  const auto tree_should_take_over = [&] {
    return (!race.has_lines() || race.is_nearly_over()) && budget_.share_used() > 0.2;
  };
  do {
    const int before = race.depth();
    race.deepen();
    if (request_.on_progress && race.has_lines() && race.depth() > before)
      request_.on_progress(result(race.lines(), race.depth()));
  } while (race.depth() < depth_ && !race.is_resolved() && budget_.allows_deeper_search() && !tree_should_take_over());
  if (!race.has_lines()) return {};
  std::vector<Line> lines = race.lines();
  const bool leads = lines.front().score.lead > 0;
  // Against a rival who keeps getting in the way, only the tree can steer clear of a draw.
  if (leads && repeats(game_, lines.front().pv.front())) return {};
  plan = race.plan();
  if (!race.is_nearly_over()) return result(std::move(lines), race.depth());

  constexpr int kPliesToProve = 10;
  depth_ = std::min(depth_, kPliesToProve);
  const SearchResult both_sides = search_tree(moves, false);
  const int plies = both_sides.lines.front().score.plies_to_end.value_or(0);
  if (plies > 0 && (plies < 2 * race.moves_to_finish() || !leads || held_up)) lines = both_sides.lines;
  if (plies < 0)
    for (Line& line : lines) line.score = both_sides.lines.front().score;
  return reported(result(std::move(lines), std::max(race.depth(), both_sides.depth)));
}

SearchResult Thinker::search_tree(const std::vector<RootMove>& moves, bool reports) {
  // The helpers search the same tree, and pass on what they find through the hash table.
  const int helper_count = options_.level == kMaxLevel && depth_ > 1 ? options_.threads - 1 : 0;
  const Workers helpers(helper_count, budget_.stop_flag(), [&](int /*index*/) {
    Evaluator evaluator = setting_.make_evaluator();
    Tree tree(game_, setting_, evaluator, memory_.table, budget_, false);
    for (Root root(tree, moves, request_.lines); root.depth() < depth_ && !tree.stopped();) root.deepen();
  });

  Tree tree(game_, setting_, evaluator_, memory_.table, budget_, true);
  Root root(tree, moves, request_.lines);
  const auto so_far = [&] {
    std::vector<Line> lines;
    for (const RootMove& move : root.lines()) lines.push_back(to_line(move));
    return result(std::move(lines), root.depth());
  };
  do {
    const int before = root.depth();
    root.deepen();
    tree.settle_account();
    if (reports && request_.on_progress && root.depth() > before) request_.on_progress(so_far());
  } while (root.depth() < depth_ && !root.is_resolved() && budget_.allows_deeper_search());
  return so_far();
}

// With three or more players the rivals' moves are guesses, so only an end on this very move is certain.
Line Thinker::to_line(const RootMove& move) const {
  if (!is_decided(move.value)) return {{move.value, {}}, move.pv};
  const int plies = kWin - std::abs(move.value);
  Position child = position_;
  child.play(move.pick.move);
  const bool proved =
      position_.rules().players() <= 2 || (plies == 1 && (is_loss(move.value) || child.has_won(position_.turn())));
  const int lead = is_decided(move.pick.lead) ? 0 : move.pick.lead;
  if (!proved) return {{lead, {}}, move.pv};
  const int sign = is_win(move.value) ? 1 : -1;
  return {{sign * std::max(sign * lead, kMove / 2), sign * plies}, move.pv};
}

}  // namespace halma::search
