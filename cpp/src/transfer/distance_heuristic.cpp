#include "transfer/distance_heuristic.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace halma::transfer {
namespace {

constexpr int kOutside = 32;

// The ranks and files between two squares, or on the star the steps.
int way_between(const Geometry& geometry, Square one, Square other) {
  const Point apart = geometry.point(one) - geometry.point(other);
  return geometry.is_star() ? geometry.distance(one, other) : std::abs(apart.x) + std::abs(apart.y);
}

}  // namespace

DistanceHeuristic::DistanceHeuristic(const race::Race& race) {
  const Geometry& geometry = race.rules().geometry();
  const Square corner = race.rules().goal_corner(race.seat());
  const Point tip = geometry.point(corner);
  // The line from home to goal, scaled so that its shorter component is 1.
  const Point span = tip * 2 - Point{geometry.width() - 1, geometry.height() - 1};
  const int unit = std::min(std::abs(span.x), std::abs(span.y));
  for (const Square square : geometry.squares()) {
    const Point left = tip - geometry.point(square);
    const int along = way_between(geometry, square, corner);
    const int aside = (left.x * span.y - left.y * span.x) / unit;
    const int outside = race.target().has(square) ? 0 : kOutside + 16 * std::min(race.steps(square), 2);
    costs_[square] = 64 * along + along * along + 2 * aside * aside + outside;
  }
  make_target_cheapest(race);
  if (race.moves_to_vacate() < 2 * race.rules().options().pieces) hurry_out_of_home(race);
}

// A camp that is no triangle has squares that are further from its corner than some outside it.
void DistanceHeuristic::make_target_cheapest(const race::Race& race) {
  const Planes outside = race.rules().geometry().board() - race.target();
  std::int32_t dearest_inside = 0;
  std::int32_t cheapest_outside = std::numeric_limits<std::int32_t>::max();
  for (const Square square : race.target()) dearest_inside = std::max(dearest_inside, costs_[square]);
  for (const Square square : outside) cheapest_outside = std::min(cheapest_outside, costs_[square]);
  for (const Square square : outside) costs_[square] += std::max(dearest_inside + kOutside - cheapest_outside, 0);
}

// The deepest pieces have to go first, while there are others to hop over.
void DistanceHeuristic::hurry_out_of_home(const race::Race& race) {
  const Rules& rules = race.rules();
  const auto way_left = [&](Square square) {
    return way_between(rules.geometry(), square, rules.goal_corner(race.seat()));
  };
  int front = std::numeric_limits<int>::max();
  for (const Square square : rules.home(race.seat())) front = std::min(front, way_left(square));
  for (const Square square : rules.home(race.seat())) costs_[square] += 256 * (1 + way_left(square) - front);
}

void DistanceHeuristic::rate(const Planes& army, std::span<const Move> moves, std::span<std::int32_t> costs) {
  std::int32_t total = 0;
  for (const Square square : army) total += costs_[square];
  for (std::size_t i = 0; i < moves.size(); ++i) costs[i] = total - costs_[moves[i].from] + costs_[moves[i].to];
}

}  // namespace halma::transfer
