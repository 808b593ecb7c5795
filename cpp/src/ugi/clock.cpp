#include "ugi/clock.hpp"

#include <algorithm>

namespace halma::ugi {
namespace {

// What a move gains over a whole game between good players. A low guess errs toward saving time.
constexpr double kStepsPerMove = 3;
// The last pieces take single steps, and a game may drag on.
constexpr double kSpareMoves = 10;
constexpr double kLeastSeconds = 1e-4;

double expected_moves(const Position& position) {
  const Rules& rules = position.rules();
  const Seat seat = position.turn();
  const auto distance = [&](const Planes& squares) {
    int steps = 0;
    for (const Square square : squares) steps += rules.geometry().distance(square, rules.goal_corner(seat));
    return steps;
  };
  return kSpareMoves + std::max(0, distance(position.army(seat)) - distance(rules.goal(seat))) / kStepsPerMove;
}

}  // namespace

Allowance allot(const Position& position, const Clock& clock, double overhead) {
  double moves = expected_moves(position);
  if (clock.moves_to_go) moves = std::min<double>(moves, *clock.moves_to_go);
  // The increment comes only after the move, so it cannot be spent beyond what is on the clock.
  const double usable = clock.left - overhead;
  const double credit = (moves - 1) * (clock.increment - overhead);
  const double share = (usable + std::max(credit, -usable / 2)) / moves;
  const double hard = std::max(kLeastSeconds, std::min(2.5 * share, (moves > 1 ? 0.5 : 0.9) * usable));
  if (position.count_legal_moves() == 1) return {.soft = kLeastSeconds, .hard = hard};
  // The search that is under way at the soft limit takes about as long again.
  return {.soft = std::clamp(0.6 * share, kLeastSeconds, hard), .hard = hard};
}

}  // namespace halma::ugi
