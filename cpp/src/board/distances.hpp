#pragma once

#include <array>
#include <cstdint>

#include "halma/game.hpp"

namespace halma {

// How far each square is from each seat's camps, whatever stands on the board.
class Distances {
 public:
  static constexpr int kStep = 16;

  explicit Distances(const Rules& rules);

  // The engine's measure of progress: the straight line to the far tip of the goal, in sixteenths of a step.
  int to_tip(Seat seat, Square square) const { return to_tip_[seat][square]; }
  int gain(Seat seat, Move move) const { return to_tip(seat, move.from) - to_tip(seat, move.to); }
  // Zero for an army that has arrived.
  int way_to_go(Seat seat, const Planes& army) const;

  int steps_to_goal(Seat seat, Square square) const { return steps_to_goal_[seat][square]; }
  int steps_out_of_home(Seat seat, Square square) const { return steps_out_of_home_[seat][square]; }
  // The squares at most so many steps from the seat's goal, or from its home.
  Planes around_goal(Seat seat, int steps) const { return within(steps_to_goal_[seat], steps); }
  Planes around_home(Seat seat, int steps) const { return within(steps_to_home_[seat], steps); }
  // All homes and goals.
  const Planes& camps() const { return camps_; }

 private:
  using Row = std::array<std::int16_t, kSquareSlots>;
  using Table = std::array<Row, kMaxSeats>;

  Planes within(const Row& distances, int most) const;

  Planes board_;
  Planes camps_;
  std::array<int, kMaxSeats> full_goal_{};
  Table to_tip_{};
  Table steps_to_goal_{};
  Table steps_to_home_{};
  Table steps_out_of_home_{};
};

}  // namespace halma
