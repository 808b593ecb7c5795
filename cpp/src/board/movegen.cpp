#include "board/movegen.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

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
  if (rules.options().own_points)
    moves.keep_if([&](Move move) { return !rules.foreign_points(view.seat).has(move.to); });
  if (rules.options().lock_goal) moves.keep_if([&](Move move) { return !breaks_goal_lock(rules, view.seat, move); });
  if (rules.options().leave_first) keep_best_home_class(view, moves);
  if (moves.empty()) moves.add(Move{});
  return moves;
}

bool is_legal(const MoverView& view, Move move) {
  const Rules& rules = view.rules;
  if (move.is_pass() || rules.restricts_moves()) return generate_moves(view).contains(move);
  if (!view.pieces.has(move.from)) return false;
  Planes piece;
  piece.add(move.from);
  MoveList moves;
  moves.resize(rules.kernel().generate(rules.mobility(view.seat), piece, view.occupied, moves.begin()));
  return moves.contains(move);
}

// A move's place is the number of lower keys. Counting them vectorises, and has no branch to mispredict.
MoveList sorted_by_labels(const Geometry& geometry, const MoveList& moves) {
  constexpr int kBlock = 32;
  const int width = geometry.is_star() ? 13 : 16;  // the longest rank, so that a square's number fits in a byte
  const auto number = [&](Square square) { return width * geometry.label(square).rank + geometry.label(square).file; };
  const int count = moves.size();
  std::array<std::int16_t, kMaxMoves + kBlock> keys;
  for (int index = 0; index < count; ++index)
    keys[index] = static_cast<std::int16_t>(256 * (number(moves[index].from) - 128) + number(moves[index].to));
  std::fill_n(&keys[count], kBlock, std::int16_t{0});

  MoveList sorted;
  sorted.resize(count);
  for (int start = 0; start < count; start += kBlock) {
    std::array<std::int16_t, kBlock> lower{};
    for (int other = 0; other < count; ++other) {
      for (int index = 0; index < kBlock; ++index)
        lower[index] = static_cast<std::int16_t>(lower[index] + (keys[other] < keys[start + index] ? 1 : 0));
    }
    for (int index = 0; index < std::min(kBlock, count - start); ++index)
      sorted.begin()[lower[index]] = moves[start + index];
  }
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
