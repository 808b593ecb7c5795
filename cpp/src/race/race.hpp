#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "halma/position.hpp"

namespace halma::race {

// More moves than any line has.
inline constexpr int kNever = 10'000;

// What one army has to do while every other piece stands still. It takes a few microseconds to set up. The rules have
// to outlive it.
class Race {
 public:
  // The enemies are among the obstacles; only forced_jump tells them apart. Under win=all, an obstacle in the goal
  // leaves no way to finish. The army may have pieces at home until it has made `moves_to_vacate` moves.
  Race(const Rules& rules, Seat seat, const Planes& obstacles = {}, const Planes& enemies = {},
       int moves_to_vacate = kNever);
  // Seat A, alone on the board, has to fill these squares instead of its goal. There is one for each piece.
  Race(const Rules& rules, const Planes& target);

  const Rules& rules() const { return *rules_; }
  Seat seat() const { return seat_; }
  const Planes& obstacles() const { return obstacles_; }
  int moves_to_vacate() const { return moves_to_vacate_; }
  // The squares to fill.
  const Planes& target() const { return target_; }

  bool is_finished(const Planes& army) const { return can_finish_ && !(target_ - army).any(); }
  // Whether the army, after so many moves, can still leave home in time.
  bool can_vacate(const Planes& army, int moves_made) const;
  // The legal moves, without the pass.
  MoveList moves(const Planes& army) const;

  // The steps from a square to the nearest of the target, with hops over obstacles free; kCutOff if there is no way.
  static constexpr int kCutOff = 255;
  int steps(Square square) const { return steps_[square]; }
  // No line finishes in fewer moves. It is 0 only for a finished army, and kNever if it shows that there is no line.
  int lower_bound(const Planes& army) const;

 private:
  void measure_steps();
  std::optional<Square> hop_over_obstacle_to(Square landing, int direction) const;
  // The fewest moves that cover so many steps, less one.
  int moves_before_last(int steps) const { return ((steps - 1) * reach_reciprocal_) >> kReciprocalBits; }
  void find_traps();
  int plane_changes(const Planes& army) const;

  static constexpr int kReciprocalBits = 16;

  // An area that no piece can leave, and the number of pieces that it has room for in the end.
  struct Trap {
    Planes area;
    int room;
  };

  const Rules* rules_;
  int reach_ = rules_->hop_reach();
  int reach_reciprocal_ = (1 << kReciprocalBits) / reach_ + 1;  // exact up to kCutOff, and quicker than dividing
  Seat seat_;
  Planes obstacles_;
  Planes enemies_;
  int moves_to_vacate_;
  Planes target_;
  bool can_finish_;
  bool all_must_arrive_;
  Planes doorstep_;  // the squares outside the target from which a step may enter it
  std::array<std::uint8_t, kSquareSlots> steps_{};
  std::vector<Trap> traps_;
};

// The race of a game for one player.
Race solitaire_race(const Position& position);

// Asked after every few positions, which is every few microseconds. True ends the search.
using Stop = std::function<bool()>;

struct Result {
  // A line that finishes, or else the most promising beginning, which may be empty.
  std::vector<Move> moves;
  bool finished = false;
  // No shorter line exists; or, if it did not finish, none within the limit on moves.
  bool proved = false;
  // The positions whose moves were generated.
  std::uint64_t nodes = 0;
};

}  // namespace halma::race
