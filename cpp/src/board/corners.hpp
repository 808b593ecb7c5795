#pragma once

#include <bit>
#include <vector>

#include "halma/rules.hpp"

namespace halma {

constexpr int count_corners(const Options& options) { return options.star ? 6 : 4; }

// The corner in which a seat's home lies, counted clockwise from seat A's.
constexpr int home_corner(const Options& options, Seat seat) {
  if (!options.star) return options.players == 2 ? 2 * seat : seat;
  if (options.homes == 0) return seat * 6 / options.players;
  unsigned homes = options.homes;
  for (; seat > 0; --seat) homes &= homes - 1;
  return std::countr_zero(homes);
}

// Geometry::squares(), on the board turned until the seat's home lies where seat A's does.
inline std::vector<Square> squares_as_seen(const Rules& rules, Seat seat) {
  std::vector<Square> squares = rules.geometry().squares();
  for (Square& square : squares) square = rules.geometry().turned(square, home_corner(rules.options(), seat));
  return squares;
}

}  // namespace halma
