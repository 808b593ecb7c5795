#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "halma/game.hpp"

// How a game ends, as the search sees it.
namespace halma::search {

// The value for the seat's side, if the game is settled for that side. A position `ply` plies from the root.
std::optional<int> settled_value(const Position& position, Seat seat, int ply);

// The same for two players once the move limit has been passed, unless a repetition has ended the game first.
int value_at_limit(const Position& position, Seat seat, int ply);

// After the seat's own move: the value if the game has ended, or if only the last reply of equal_moves is to come.
std::optional<int> foregone_value(const Position& position, Seat seat, int ply);

inline bool is_past_move_limit(const Position& position) {
  return position.move_number() > position.rules().options().max_moves;
}

// Whether a deadline or the move limit is so near that a position's value depends on its move number.
bool is_timed(const Position& position);

// The positions that have stood twice in the game, and would end it if they stood once more.
class Repetitions {
 public:
  explicit Repetitions(const Game& game) { catch_up(game); }
  // With the moves that have been played since.
  void catch_up(const Game& game);

  // Values hold only while this stays the same.
  std::uint64_t key() const { return key_; }
  const std::vector<Position>& positions() const { return positions_; }
  // For two players: a move that draws at once.
  std::optional<Move> drawing_move(const Position& position) const;

 private:
  int plies_seen_ = 0;
  std::vector<Position> positions_;
  std::uint64_t key_ = 0;
};

}  // namespace halma::search
