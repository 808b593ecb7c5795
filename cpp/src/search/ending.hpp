#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "eval/evaluator.hpp"
#include "eval/value.hpp"
#include "halma/game.hpp"
#include "halma/table.hpp"

// How a game ends, as the search sees it.
namespace halma::search {

inline Position after(Position position, Move move) {
  position.play(move);
  return position;
}

inline Position after(Position position, std::span<const Move> moves) {
  for (const Move move : moves) position.play(move);
  return position;
}

// The result for the seat's side, if its game is over. Under play_on, any arrival counts as a win.
std::optional<Result> result_of(const Position& position, Seat seat);

inline bool is_past_move_limit(const Position& position) {
  return position.move_number() > position.rules().options().max_moves;
}

// For two players: the plies that can still be played.
inline std::int64_t plies_to_limit(const Position& position) {
  return std::int64_t{2} * position.rules().options().max_moves - position.moves_made(0) - position.moves_made(1);
}

// The lead of a side that is known to win, or to lose: whatever the estimate, that is by half a move at least.
constexpr int margin(bool wins, int lead) {
  return wins ? std::max(lead, eval::kMove / 2) : std::min(lead, -eval::kMove / 2);
}

// The value for the seat's side if its game is over, the move limit has passed, or only the last reply of equal_moves
// is to come. It does not know whether a repetition has come first.
std::optional<int> end_value(eval::Evaluator& evaluator, const Position& position, Seat seat);

// The mover's lead after each move, or the move's end_value.
void rate_moves(eval::Evaluator& evaluator, const Position& position, std::span<const Move> moves, int* out);

// The positions that have stood twice in the game, and would end it if they stood once more.
class Repetitions {
 public:
  explicit Repetitions(const Game& game) { catch_up(game); }
  // With the moves that have been played since.
  void catch_up(const Game& game);

  // Values hold only while this stays the same.
  std::uint64_t key() const { return key_; }
  const std::vector<Position>& positions() const { return positions_; }
  bool contains(const Position& position) const {
    return std::ranges::find(positions_, position.key(), &Position::key) != positions_.end();
  }
  // For two players: a move that draws at once.
  std::optional<Move> drawing_move(const Position& position) const;

 private:
  int plies_seen_ = 0;
  std::vector<Position> positions_;
  std::uint64_t key_ = 0;
};

}  // namespace halma::search
