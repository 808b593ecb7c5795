#include "board/movegen.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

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
  if (rules.options().own_points)
    moves.keep_if([&](Move move) { return !rules.foreign_points(view.seat).has(move.to); });
  if (rules.options().lock_goal) moves.keep_if([&](Move move) { return !breaks_goal_lock(rules, view.seat, move); });
  if (rules.options().leave_first) keep_best_home_class(view, moves);
  if (moves.empty()) moves.add(Move{});
  return moves;
}

// Sets of the squares' indices come out in order by themselves.
MoveList sorted_by_labels(const Geometry& geometry, const MoveList& moves) {
  MoveList sorted;
  if (moves.size() == 1) {  // which may be the pass
    sorted.add(moves[0]);
    return sorted;
  }
  const auto index = [&](Square square) { return static_cast<Square>(geometry.index(square)); };
  const Square* const squares = geometry.squares().data();
  Planes starts;
  std::array<std::array<std::uint64_t, kPlanes>, kSquareSlots> ends;  // by start
  for (const Move* move = moves.begin(); move != moves.end();) {
    const Square from = move->from;
    starts.add(index(from));
    auto& words = ends[from] = {};
    for (; move != moves.end() && move->from == from; ++move)
      words[index(move->to) / 64] |= std::uint64_t{1} << index(move->to) % 64;
  }
  int count = 0;
  const std::size_t words = (geometry.squares().size() + 63) / 64;
  for (const Square start : starts) {
    const Square from = squares[start];
    for (std::size_t word = 0; word < words; ++word) {
      for (std::uint64_t left = ends[from][word]; left != 0; left &= left - 1)
        sorted.begin()[count++] = {from, squares[64 * word + std::countr_zero(left)]};
    }
  }
  sorted.resize(count);
  return sorted;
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
