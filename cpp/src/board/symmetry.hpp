#pragma once

#include <array>

#include "halma/geometry.hpp"

namespace halma {

// A map of the board onto itself.
class Symmetry {
 public:
  // Exchanges home and goal. A line played backward and turned like this is again a line, even under backward=false.
  static Symmetry half_turn(const Geometry& geometry) {
    const int last = geometry.size() - 1;
    return {geometry, [&](Point point) { return Point{last, last} - point; }};
  }
  // In the axis from seat A's home to its goal.
  static Symmetry reflection(const Geometry& geometry) {
    return {geometry, [&](Point point) {
              return geometry.is_star() ? Point{24 - point.x - point.y, point.y} : Point{point.y, point.x};
            }};
  }

  Square operator()(Square square) const { return images_[square]; }
  Planes operator()(const Planes& squares) const {
    Planes image;
    for (const Square square : squares) image.add(images_[square]);
    return image;
  }

 private:
  template <typename Map>
  Symmetry(const Geometry& geometry, Map map) {
    for (const Square square : geometry.squares())
      images_[square] = geometry.at(map(geometry.point(square))).value_or(square);
  }

  std::array<Square, kSquareSlots> images_{};
};

}  // namespace halma
