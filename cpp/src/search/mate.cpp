#include "search/mate.hpp"

#include <algorithm>
#include <utility>

#include "eval/params.hpp"
#include "race/bounds.hpp"
#include "search/ending.hpp"
#include "support/random.hpp"

namespace halma::search {
namespace {

constexpr int kNever = 127;
constexpr int kNodesForLine = 1000;
// So that a node takes about as long as in the main search.
constexpr int kMovesListedPerNode = 4;
constexpr int kMostHistory = 8192;
constexpr int kFirstInOrder = 1 << 20;
// Keeps its entries apart from those of the main search.
constexpr std::uint64_t kOwnEntries = 0x6d617465;

}  // namespace

MateSearch::MateSearch(const Game& game, const Distances& distances, TranspositionTable& tt, NodeCounter& counter)
    : game_(game), distances_(distances), tt_(tt), counter_(counter), repeated_key_(Repetitions(game).key()) {
  for (int ply = 0; ply <= std::ssize(game.moves()); ++ply) history_key_ += scramble(game.position_at(ply).key());
}

// A fastest win repeats no position of its own line, so only the positions that have stood twice in the game matter
// to it. But a winner may have to wait for a deadline or the move limit. If one is in reach, every occurrence counts,
// and so a result holds only for the very positions that came before.
void MateSearch::begin_query(Seat winner, int plies) {
  const Position& root = game_.position();
  const int deadline = root.rules().options().vacate;
  const bool is_before_deadline = root.move_number() < deadline;
  winner_ = winner;
  is_timed_ = plies >= plies_to_limit(root) || (is_before_deadline && root.move_number() + plies / 2 >= deadline);
  salt_ = scramble(kOwnEntries + winner + (is_before_deadline ? 2 : 0) + (is_timed_ ? 4 : 0)) +
          (is_timed_ ? history_key_ : repeated_key_);
  path_.clear();
}

bool MateSearch::wins(Seat winner, int plies) {
  begin_query(winner, plies);
  return search(game_.position(), plies, false);
}

bool MateSearch::wins_after(Move first, Seat winner, int plies) {
  // The bound lets the defender choose its moves, so it says nothing of one that is given.
  if (winner == game_.position().turn() && race::moves_to_spare(game_.position(), winner, plies) < 0) return false;
  begin_query(winner, plies);
  return search_move(game_.position(), first, plies - 1);
}

// `plies` are those after the move.
bool MateSearch::search_move(const Position& position, Move move, int plies) {
  counter_.count(1);
  const Position child = after(position, move);
  if (child.is_over()) return child.has_won(winner_);
  const bool is_last = is_past_move_limit(child);
  if (is_last ? child.winner_at_limit() != winner_ : plies == 0) return false;
  const int spare = is_last ? 0 : race::moves_to_spare(child, winner_, plies);
  if (spare < 0 || game_.occurrences(child) + (is_timed_ ? std::ranges::count(path_, child.key()) : 0) >= 2)
    return false;
  if (is_last) return true;
  path_.push_back(child.key());
  const bool won = search(child, plies, spare == 0);
  path_.pop_back();
  return won;
}

bool MateSearch::search(const Position& position, int plies, bool must_fill) {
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
    moves_.emplace_back(kFirstInOrder * hint + distances_.gain(seat, move) +
                            history_[move_index(seat, move)] * params::kMateHistoryWeight / kMostHistory,
                        move);
  }
  counter_.count(1 + legal.size() / kMovesListedPerNode);

  bool decided = false;
  while (moves_.size() > first && !decided && !has_run_out()) {
    const auto best = std::ranges::max_element(moves_.begin() + static_cast<std::ptrdiff_t>(first), moves_.end(), {},
                                               &std::pair<int, Move>::first);
    known.move = best->second;
    *best = moves_.back();
    moves_.pop_back();
    decided = search_move(position, known.move, plies - 1) == attacks;
  }
  moves_.resize(first);
  if (has_run_out()) return false;

  if (decided) {
    killers_[plies] = known.move;
    std::int16_t& history = history_[move_index(seat, known.move)];
    history = static_cast<std::int16_t>(history + (kMostHistory - history) * std::min(plies * plies, 128) / 512);
  }
  const bool won = decided == attacks;
  (won ? known.win_within : known.none_within) = plies;
  if (plies > 1) remember(key, known);
  return won;
}

std::uint64_t MateSearch::tt_key(const Position& position) const {
  if (!is_timed_) return position.key() ^ salt_;
  std::uint64_t before = salt_;
  for (const std::uint64_t key : path_) before += scramble(key);
  return position.key() ^ scramble(before + position.move_number());
}

MateSearch::Knowledge MateSearch::recall(std::uint64_t key) const {
  const auto entry = tt_.probe(key);
  if (!entry) return {kNever, 0, {}};
  return {entry->value % (kNever + 1), entry->value / (kNever + 1), entry->move};
}

// The entry never gets shallower, so the table always takes it.
void MateSearch::remember(std::uint64_t key, Knowledge knowledge) {
  const auto entry = tt_.probe(key);
  const int plies = knowledge.win_within == kNever ? knowledge.none_within : knowledge.win_within;
  tt_.store(key, knowledge.move, knowledge.win_within + (kNever + 1) * knowledge.none_within,
            std::max<int>(plies, entry ? entry->depth : 0), Bound::kExact);
}

// The line is mostly in the table, and gets nodes of its own so as not to be cut short.
std::vector<Move> MateSearch::line_after(Move first, Seat winner, int plies) {
  begin_query(winner, plies);
  const std::uint64_t limit = std::exchange(limit_, 2 * counter_.nodes() + kNodesForLine);
  std::vector<Move> line{first};
  for (Position position = after(game_.position(), line); --plies > 0; position.play(line.back())) {
    path_.push_back(position.key());
    const bool attacks = position.turn() == winner_;
    MoveList moves = position.legal_moves();
    std::ranges::stable_sort(moves, std::greater(), [&](Move move) { return distances_.gain(position.turn(), move); });
    if (Move* hint = std::ranges::find(moves, recall(tt_key(position)).move); hint != moves.end())
      std::rotate(moves.begin(), hint, hint + 1);
    const Move* best = std::ranges::find_if(moves, [&](Move move) {
      return attacks ? search_move(position, move, plies - 1) : plies == 1 || !search_move(position, move, plies - 2);
    });
    if (best == moves.end() || has_run_out()) break;
    line.push_back(*best);
  }
  limit_ = limit;
  return line;
}

}  // namespace halma::search
