#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "halma/game.hpp"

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

  bool is_identity() const { return is_identity_; }
  Square operator()(Square square) const { return images_[square]; }
  Planes operator()(const Planes& squares) const {
    Planes image;
    for (const Square square : squares) image.add(images_[square]);
    return image;
  }
  Move operator()(Move move) const { return move.is_pass() ? move : Move{images_[move.from], images_[move.to]}; }
  // For a position that a FEN can give.
  Position operator()(const Position& position) const {
    Armies armies = position.armies();
    for (Planes& army : armies) army = (*this)(army);
    return {position.rules(), armies, position.turn(), position.move_number()};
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

// The whole game under Rules::mirror. Throws VariantError if the variant has no mirror image.
Game mirrored(const Game& game);
// The key of the position under Rules::mirror.
std::uint64_t mirrored_key(const Position& position);
// The same for a position and its mirror image. Books store it, so it never changes.
inline std::uint64_t canonical_key(const Position& position) {
  return std::min(position.key(), mirrored_key(position));
}

}  // namespace halma
