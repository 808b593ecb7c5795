#include "race/heuristic.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace halma::race {

constexpr int kDeepestCamp = 6;

DistanceHeuristic::DistanceHeuristic(const Race& race) {
  const Geometry& geometry = race.rules().geometry();
  const Square corner = race.rules().goal_corner(race.seat());
  const Point tip = geometry.point(corner);
  const Point span = tip * 2 - Point{geometry.size() - 1, geometry.size() - 1};
  const int unit = std::gcd(span.x, span.y);
  const Point axis{span.x / unit, span.y / unit};
  const bool must_hurry_out = race.moves_to_vacate() < 2 * race.rules().options().pieces;
  const Planes& home = race.rules().home(race.seat());
  const int longest = geometry.is_star() ? geometry.size() - 1 : 2 * (geometry.size() - 1);
  for (const Square square : geometry.squares()) {
    const Point left = tip - geometry.point(square);
    const int along = geometry.is_star() ? geometry.distance(square, corner) : std::abs(left.x) + std::abs(left.y);
    const int aside = left.x * axis.y - left.y * axis.x;
    const int outside = race.target().has(square) ? 0 : 32 + 16 * std::min(race.steps(square), 2);
    costs_[square] = 64 * along + along * along + 2 * aside * aside + outside;
    // The deepest pieces have to go first, while there are others to hop over.
    if (must_hurry_out && home.has(square)) costs_[square] += 256 * (kDeepestCamp + along - longest);
  }
}

void DistanceHeuristic::rate(const Planes& army, std::span<const Move> moves, std::span<std::int32_t> costs) {
  std::int32_t total = 0;
  for (const Square square : army) total += costs_[square];
  for (std::size_t i = 0; i < moves.size(); ++i) costs[i] = total - costs_[moves[i].from] + costs_[moves[i].to];
}

}  // namespace halma::race
