#include "board/movegen.hpp"

#include <algorithm>

#include "board/kernel.hpp"

namespace halma {
namespace {

Point displacement(const Rules& rules, Move move) {
  return rules.geometry().point(move.to) - rules.geometry().point(move.from);
}

void keep_best_home_class(const MoverView& view, MoveList& moves) {
  HomeClass best = HomeClass::kStaysOutside;
  if ((view.pieces & view.rules.home(view.seat)).any())
    for (const Move move : moves) best = std::min(best, home_class(view.rules, view.seat, move));
  moves.keep_if([&](Move move) { return home_class(view.rules, view.seat, move) == best; });
}

}  // namespace

MoveList forced_moves(const MoverView& view) {
  const Rules& rules = view.rules;
  MoveList moves;
  if (!rules.options().forced_jump) return moves;
  moves.resize(rules.kernel().generate_forced(rules.mobility(view.seat), view.pieces, view.enemies, view.occupied,
                                              moves.begin()));
  if (rules.options().backward)  // otherwise nothing can undo the first hop's gain
    moves.keep_if([&](Move move) { return rules.advance(view.seat, displacement(rules, move)) > 0; });
  return moves;
}

MoveList generate_moves(const MoverView& view) {
  const Rules& rules = view.rules;
  MoveList moves = forced_moves(view);
  if (moves.empty())
    moves.resize(rules.kernel().generate(rules.mobility(view.seat), view.pieces, view.occupied, moves.begin()));
  if (rules.options().lock_goal) moves.keep_if([&](Move move) { return !breaks_goal_lock(rules, view.seat, move); });
  if (rules.options().leave_first) keep_best_home_class(view, moves);
  if (moves.empty()) moves.add(Move{});
  return moves;
}

bool breaks_goal_lock(const Rules& rules, Seat seat, Move move) {
  return rules.goal(seat).has(move.from) && !rules.goal(seat).has(move.to);
}

HomeClass home_class(const Rules& rules, Seat seat, Move move) {
  const Planes& home = rules.home(seat);
  if (!home.has(move.from)) return home.has(move.to) ? HomeClass::kReturns : HomeClass::kStaysOutside;
  if (!home.has(move.to)) return HomeClass::kLeaves;
  const Point gain = rules.gain(seat, displacement(rules, move));
  return gain.x >= 0 && gain.y >= 0 ? HomeClass::kAdvancesWithin : HomeClass::kRetreatsWithin;
}

}  // namespace halma
