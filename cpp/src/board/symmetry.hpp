#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "halma/rules.hpp"

namespace halma {

// A map of the board onto itself that keeps its directions.
class Symmetry {
 public:
  // Exchanges home and goal. A line played backward and turned like this is again a line, even under backward=false.
  static Symmetry half_turn(const Geometry& geometry) {
    return {geometry, [&](Point point) { return Point{geometry.width() - 1, geometry.height() - 1} - point; }};
  }
  // The reflection in the axis from seat A's home to its goal, if the board has it and it maps each of these sets onto
  // itself. Otherwise the identity, so it is always safe to apply.
  static Symmetry mirror(const Geometry& geometry, const std::vector<Planes>& kept) {
    if (!geometry.is_oblong()) {
      const Symmetry reflection(geometry, [&](Point at) {
        return geometry.is_star() ? Point{6 * geometry.point_rows() - at.x - at.y, at.y} : Point{at.y, at.x};
      });
      if (std::ranges::all_of(kept, [&](const Planes& set) { return reflection(set) == set; })) return reflection;
    }
    return {geometry, [](Point point) { return point; }};
  }
  // The same, if it leaves every seat its own home. No option but the camps and the seats tells left from right.
  static Symmetry mirror(const Rules& rules) {
    std::vector<Planes> homes(rules.players());
    for (Seat seat = 0; seat < rules.players(); ++seat) homes[seat] = rules.home(seat);
    return mirror(rules.geometry(), homes);
  }

  bool is_identity() const { return is_identity_; }
  Square operator()(Square square) const { return images_[square]; }
  Planes operator()(const Planes& squares) const {
    Planes image;
    for (const Square square : squares) image.add(images_[square]);
    return image;
  }

 private:
  template <typename Map>
  Symmetry(const Geometry& geometry, Map map) {
    for (const Square square : geometry.squares()) {
      images_[square] = geometry.at(map(geometry.point(square))).value_or(square);
      is_identity_ = is_identity_ && images_[square] == square;
    }
  }

  std::array<Square, kSquareSlots> images_{};
  bool is_identity_ = true;
};

}  // namespace halma
