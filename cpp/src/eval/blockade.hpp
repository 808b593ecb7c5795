#pragma once

#include <array>
#include <cstdint>

#include "board/distances.hpp"

namespace halma::eval {

// Finds the pieces that cannot arrive as things stand, which no count of moves to go foresees.
class Blockades {
 public:
  Blockades(const Rules& rules, const Distances& distances);

  // Whether these rules let a piece pass the last hole that it could fill.
  bool can_strand() const { return can_strand_; }
  // The pieces for which no square of the goal is left, because they cannot move backward.
  int stranded(Seat seat, const Planes& army) const;

  // The goal and its surroundings. Only pieces in there can seal others in.
  const Planes& walled_area(Seat owner) const { return walled_areas_[owner]; }
  // Whether the owner's army waits at its goal for an intruder whose own army is far behind.
  bool is_siege(const Position& position, Seat owner) const;
  // Whether enough of the owner's army has arrived for another piece in its goal to matter.
  bool is_guarded(Seat owner, const Planes& army) const { return guards(owner, army) >= fewest_guards_; }
  // Whether that can be so after the next move.
  bool may_be_guarded(const Position& position, Seat owner) const;
  // Only a move that starts or ends here can change the seat's stranded pieces.
  Planes stranding_area(Seat seat) const { return narrow_[seat] | rules_.goal(seat); }
  // How many of the owner's pieces have to make way before the other seats' pieces can leave its goal.
  int walls(const Armies& armies, Seat owner) const;
  // What it costs the owner not to have filled its goal from the back, and to leave the intruders few ways out.
  int crowding(const Armies& armies, Seat owner) const;

 private:
  int guards(Seat owner, const Planes& army) const;
  int walls_on_way_out(Seat prisoner, Square start, const Planes& guards, const Planes& area) const;

  const Rules& rules_;
  const Distances& distances_;
  int fewest_guards_;
  bool can_strand_ = false;
  std::array<Planes, kMaxSeats> walled_areas_{};
  std::array<Planes, kMaxSeats> siege_areas_{};
  // One bit for each square of the goal, in order, that a piece could still reach on an empty board.
  std::array<std::array<std::uint32_t, kSquareSlots>, kMaxSeats> reachable_{};
  // The squares outside the goal from which only a part of it can be reached.
  std::array<Planes, kMaxSeats> narrow_{};
};

}  // namespace halma::eval
