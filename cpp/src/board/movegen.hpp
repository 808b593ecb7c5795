#pragma once

#include <cstdint>

#include "board/kernel/kernel.hpp"
#include "halma/move.hpp"
#include "halma/rules.hpp"

namespace halma {

// The board as the seat to move sees it. A solver can make one without a Position.
struct MoverView {
  const Rules& rules;
  Seat seat;
  const Planes& pieces;
  const Planes& enemies;
  const Planes& occupied;
};

// Every legal move, or the pass alone.
MoveList generate_moves(const MoverView& view);

// The same, where the rules allow every step and chain.
inline MoveList unrestricted_moves(const Rules& rules, Seat seat, const Planes& pieces, const Planes& occupied) {
  MoveList moves;
  moves.resize(rules.kernel().generate(rules.mobility(seat), pieces, occupied, moves.begin()));
  if (moves.empty()) moves.add(Move{});
  return moves;
}

// By start square and then by end square, each by rank and then by file. The moves of one piece have to stand together.
MoveList sorted_by_labels(const Geometry& geometry, const MoveList& moves);

// The chains that forced_jump demands; none if it does not apply here.
MoveList forced_moves(const MoverView& view);

inline bool has_arrived(const Rules& rules, Seat seat, const Planes& pieces, const Planes& occupied) {
  const Planes& goal = rules.goal(seat);
  if (rules.options().win == Win::kAll) return pieces == goal;
  return !(goal - occupied).any() && (goal & pieces).any();
}

bool breaks_goal_lock(const Rules& rules, Seat seat, Move move);

// leave_first allows only the earliest of these classes that has a move.
enum class HomeClass : std::uint8_t { kLeaves, kAdvancesWithin, kStaysOutside, kRetreatsWithin, kReturns };
HomeClass home_class(const Rules& rules, Seat seat, Move move);

}  // namespace halma
