#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "halma/move.hpp"
#include "halma/rules.hpp"

namespace halma::search {

// What each square is worth to each seat, whatever stands on the board.
class Terrain {
 public:
  explicit Terrain(const Rules& rules);

  // A piece's share of the way to go, in hundredths of a move. A full goal sums to about zero.
  int cost(Seat seat, Square square) const { return cost_[seat][square]; }
  // Lines across the direction of travel, counted from the goal's tip.
  int lines_to_go(Seat seat, Square square) const { return lines_[seat][square]; }
  int steps_to_leave_home(Seat seat, Square square) const { return steps_out_[seat][square]; }
  // Moves the moves that do not retreat to the front, keeping their order, and says how many they are.
  int bring_advances_forward(Seat seat, std::span<Move> moves) const;
  const Planes& camps() const { return camps_; }

 private:
  template <typename T>
  using Table = std::array<std::array<T, kSquareSlots>, kMaxSeats>;

  Table<std::int16_t> cost_{};
  Table<std::uint8_t> lines_{};
  Table<std::uint8_t> steps_out_{};
  Planes camps_;
};

}  // namespace halma::search
