#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "board/kernel/kernel.hpp"
#include "halma/game.hpp"

namespace halma {

// How far each square is from each seat's camps, whatever stands on the board. Rules::distances keeps one.
class Distances {
 public:
  using Row = std::array<std::int16_t, kSquareSlots>;

  static constexpr int kStep = 16;

  // A square of a goal that an army makes for.
  struct Target {
    Square square;
    // By square, what forward moves lower. Outside the goal it grows with the straight line to the target, so that the
    // last pieces find their holes. Inside it is to_tip, which is less than anywhere outside.
    Row costs;
    // The squares whose halved cost has each bit clear; the highest bit first.
    Filters cheap;
  };

  explicit Distances(const Rules& rules);

  // The engine's measure of progress: the straight line to the far tip of the goal, in sixteenths of a step.
  int to_tip(Seat seat, Square square) const { return to_tip_[seat][square]; }
  int gain(Seat seat, Move move) const { return to_tip(seat, move.from) - to_tip(seat, move.to); }
  // Zero for an army that has arrived.
  int way_to_go(Seat seat, const Planes& army) const;

  // The goal's deepest empty square, or its tip while the mover has no piece there.
  const Target& target(const Position& position) const {
    const std::vector<Target>& targets = targets_[position.turn()];
    if ((position.army(position.turn()) & position.rules().goal(position.turn())).any()) {
      for (const Target& target : targets)
        if (!position.occupied().has(target.square)) return target;
    }
    return targets.front();
  }
  // The step that gains the most on an empty board; the square itself at the tip.
  Square best_step(Seat seat, Square square) const { return best_steps_[seat][square]; }

  int steps_to_goal(Seat seat, Square square) const { return steps_to_goal_[seat][square]; }
  int steps_out_of_home(Seat seat, Square square) const { return steps_out_of_home_[seat][square]; }
  // The squares at most so many steps from the seat's goal, or from its home.
  Planes around_goal(Seat seat, int steps) const { return within(steps_to_goal_[seat], steps); }
  Planes around_home(Seat seat, int steps) const { return within(steps_to_home_[seat], steps); }
  // All homes and goals.
  const Planes& camps() const { return camps_; }

 private:
  using Table = std::array<Row, kMaxSeats>;

  void add_targets(const Rules& rules, Seat seat);
  Planes within(const Row& distances, int most) const;

  Planes board_;
  Planes camps_;
  std::array<int, kMaxSeats> full_goal_{};
  Table to_tip_{};
  Table steps_to_goal_{};
  Table steps_to_home_{};
  Table steps_out_of_home_{};
  std::array<std::array<Square, kSquareSlots>, kMaxSeats> best_steps_{};
  std::array<std::vector<Target>, kMaxSeats> targets_;  // the goal's squares, the deepest first
};

}  // namespace halma
