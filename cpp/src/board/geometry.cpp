#include "halma/geometry.hpp"

#include <algorithm>
#include <cstdlib>

namespace halma {

Geometry::Geometry(int width, int height, int point_rows, int directions)
    : width_(width), height_(height), point_rows_(point_rows), directions_(directions) {
  squares_.reserve(kSquareSlots);
  rank_starts_.push_back(0);
  for (int y = 0; y < height; ++y) {
    for (int x = 0, file = 0; x < width; ++x) {
      if (!contains({x, y})) continue;
      const Square square = slot({x, y});
      board_.add(square);
      indices_[square] = static_cast<std::uint8_t>(squares_.size());
      squares_.push_back(square);
      points_[square] = {x, y};
      labels_[square] = {file++, y};
      for (int direction = 0; direction < kDirections; ++direction)
        next_[square][direction] =
            has_direction(direction) ? at(Point{x, y} + kOffsets[direction]).value_or(square) : square;
    }
    rank_starts_.push_back(static_cast<int>(squares_.size()));
  }
}

bool Geometry::contains(Point point) const {
  if (point.x < 0 || point.y < 0 || point.x >= width_ || point.y >= height_) return false;
  if (!is_star()) return true;
  // The star is two large triangles.
  const auto [low, high] = std::minmax({point.x, point.y, 6 * point_rows_ - point.x - point.y});
  return low >= point_rows_ || high <= 3 * point_rows_;
}

Square Geometry::slot(Point point) const {
  // Only the largest star exceeds 16x16. Its bits come to 1..62, so a shift by one column drops no hole off the word.
  const int bit = point.x / 2 + 8 * (point.y / 2) - (height_ > 16 ? 4 : 0);
  return static_cast<Square>(64 * (point.x % 2 + 2 * (point.y % 2)) + bit);
}

std::optional<Square> Geometry::at(Point point) const {
  if (!contains(point)) return {};
  return slot(point);
}

std::optional<Square> Geometry::at(Label label) const {
  if (label.rank < 0 || label.rank >= height_ || label.file < 0 || label.file >= rank_width(label.rank)) return {};
  return squares_[rank_starts_[label.rank] + label.file];
}

bool Geometry::has_direction(int direction) const {
  const int slope = kOffsets[direction].x * kOffsets[direction].y;
  return slope == 0 || directions_ == 8 || (directions_ == 6 && slope < 0);
}

Square Geometry::turned(Square square, int turns) const {
  Point at = point(square);
  for (int turn = 0; turn < turns; ++turn) {
    const int last_file = (turn % 2 == 0 ? width_ : height_) - 1;
    at = {is_star() ? at.x + at.y - 2 * point_rows_ : at.y, last_file - at.x};
  }
  return slot(at);
}

int Geometry::distance(Square from, Square to) const {
  const Point apart = point(to) - point(from);
  const bool has_diagonal = directions_ == 8 || (directions_ == 6 && apart.x * apart.y < 0);
  return has_diagonal ? std::max(std::abs(apart.x), std::abs(apart.y)) : std::abs(apart.x) + std::abs(apart.y);
}

}  // namespace halma
