#include "search/mate.hpp"

#include <algorithm>
#include <utility>

#include "race/bounds.hpp"
#include "search/ending.hpp"
#include "support/random.hpp"

namespace halma::search {
namespace {

constexpr int kNever = 127;
constexpr int kNodesForLine = 1000;
// So that a node takes about as long as in the main search.
constexpr int kMovesListedPerNode = 4;
constexpr int kFirstInOrder = 1 << 20;
// Keeps its entries apart from those of the main search.
constexpr std::uint64_t kOwnEntries = 0x6d617465;

}  // namespace

MateSearch::MateSearch(const Game& game, const Distances& distances, TranspositionTable& tt, NodeCounter& counter)
    : game_(game),
      distances_(distances),
      tt_(tt),
      counter_(counter),
      salt_(scramble(Repetitions(game).key() + kOwnEntries)) {}

// One distance after another, so that the first to succeed is exact.
void MateSearch::look_for_end(RootMove& move, Seat winner, int& cleared, int plies) {
  winner_ = winner;
  while (!move.proved && cleared < plies && !has_run_out()) {
    const bool won = wins_after(game_.position(), move.pick.move, cleared);
    if (!won && has_run_out()) return;
    ++cleared;
    if (!won) continue;
    move.proved = move.value = winner == root_seat() ? eval::kWin - cleared : cleared - eval::kWin;
    // The line is mostly in the table, and should not be cut short.
    const std::uint64_t limit = std::exchange(limit_, 2 * counter_.nodes() + kNodesForLine);
    move.pv = line_after(move.pick.move, cleared - 1);
    limit_ = limit;
  }
}

// Whether the winner can force its win within so many plies after the move. True is a proof, and so is false unless
// the nodes have run out.
bool MateSearch::wins_after(const Position& position, Move move, int plies) {
  counter_.count(1);
  Position child = position;
  child.play(move);
  if (const auto value = settled_value(child, winner_, 0)) return *value > 0;
  if (is_past_move_limit(child)) return !is_third_occurrence(child) && value_at_limit(child, winner_, 0) > 0;
  if (plies == 0) return false;
  const int spare = race::moves_to_spare(child, winner_, plies);
  if (spare < 0 || is_third_occurrence(child)) return false;
  path_.push_back(child.key());
  const bool won = wins(child, plies, spare == 0);
  path_.pop_back();
  return won;
}

bool MateSearch::wins(const Position& position, int plies, bool must_fill) {
  const Seat seat = position.turn();
  const bool attacks = seat == winner_;
  const std::uint64_t key = tt_key(position);
  // The last ply is cheaper to search than to look up.
  Knowledge known = plies > 1 ? recall(key) : Knowledge{kNever, 0, {}};
  if (known.win_within <= plies) return true;
  if (known.none_within >= plies || has_run_out()) return false;

  const Planes& goal = position.rules().goal(seat);
  const std::size_t first = moves_.size();
  const MoveList legal = position.legal_moves();
  for (const Move move : legal) {
    if (attacks && must_fill && (!goal.has(move.to) || goal.has(move.from))) continue;
    const int hint = (move == known.move ? 2 : 0) + (move == killers_[plies] ? 1 : 0);
    moves_.emplace_back(kFirstInOrder * hint + distances_.gain(seat, move) + 4 * history_(seat, move), move);
  }
  counter_.count(1 + legal.size() / kMovesListedPerNode);

  bool decided = false;
  while (moves_.size() > first && !decided && !has_run_out()) {
    const auto best = std::ranges::max_element(moves_.begin() + static_cast<std::ptrdiff_t>(first), moves_.end(), {},
                                               &std::pair<int, Move>::first);
    known.move = best->second;
    *best = moves_.back();
    moves_.pop_back();
    decided = wins_after(position, known.move, plies - 1) == attacks;
  }
  moves_.resize(first);
  if (has_run_out()) return false;

  if (decided) {
    killers_[plies] = known.move;
    history_.update(seat, known.move, std::min(16 * plies * plies, History::kLimit / 4));
  }
  const bool won = decided == attacks;
  (won ? known.win_within : known.none_within) = plies;
  if (plies > 1) remember(key, known);
  return won;
}

// A fastest win repeats no position of its own line, unless it is waiting for a deadline.
bool MateSearch::is_third_occurrence(const Position& position) const {
  return game_.occurrences(position) + (is_timed(position) ? std::ranges::count(path_, position.key()) : 0) >= 2;
}

std::uint64_t MateSearch::tt_key(const Position& position) const {
  const std::uint64_t number = is_timed(position) ? position.move_number() : 0;
  return position.key() ^ scramble(salt_ + 2 * number + winner_);
}

MateSearch::Knowledge MateSearch::recall(std::uint64_t key) const {
  const auto entry = tt_.probe(key, 0);
  if (!entry) return {kNever, 0, {}};
  return {entry->value % (kNever + 1), entry->value / (kNever + 1), entry->move};
}

// The entry never gets shallower, so the table always takes it.
void MateSearch::remember(std::uint64_t key, Knowledge knowledge) {
  const auto entry = tt_.probe(key, 0);
  const int plies = knowledge.win_within == kNever ? knowledge.none_within : knowledge.win_within;
  tt_.store(key, 0, knowledge.move, knowledge.win_within + (kNever + 1) * knowledge.none_within,
            std::max<int>(plies, entry ? entry->depth : 0), Bound::kExact);
}

// Best play by both sides for the `plies` that are left, as far as the nodes allow.
std::vector<Move> MateSearch::line_after(Move first, int plies) {
  std::vector<Move> line{first};
  Position position = game_.position();
  for (position.play(first); plies > 0; position.play(line.back()), --plies) {
    const bool attacks = position.turn() == winner_;
    MoveList moves = position.legal_moves();
    std::ranges::stable_sort(moves, std::greater(), [&](Move move) { return distances_.gain(position.turn(), move); });
    if (Move* hint = std::ranges::find(moves, recall(tt_key(position)).move); hint != moves.end())
      std::rotate(moves.begin(), hint, hint + 1);
    const Move* best = std::ranges::find_if(moves, [&](Move move) {
      return attacks ? wins_after(position, move, plies - 1) : plies == 1 || !wins_after(position, move, plies - 2);
    });
    if (best == moves.end() || has_run_out()) break;
    line.push_back(*best);
  }
  return line;
}

}  // namespace halma::search
