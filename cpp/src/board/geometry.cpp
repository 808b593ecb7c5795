#include "halma/geometry.hpp"

#include <algorithm>
#include <cstdlib>

namespace halma {

Geometry::Geometry(bool star, int size, int directions) : star_(star), size_(size), directions_(directions) {
  squares_.reserve(kSquareSlots);
  rank_starts_.push_back(0);
  for (int y = 0; y < size; ++y) {
    for (int x = 0, file = 0; x < size; ++x) {
      if (!contains({x, y})) continue;
      const Square square = slot({x, y});
      board_.add(square);
      indices_[square] = static_cast<std::uint8_t>(squares_.size());
      squares_.push_back(square);
      points_[square] = {x, y};
      labels_[square] = {file++, y};
    }
    rank_starts_.push_back(static_cast<int>(squares_.size()));
  }
}

bool Geometry::contains(Point point) const {
  if (point.x < 0 || point.y < 0 || point.x >= size_ || point.y >= size_) return false;
  if (!star_) return true;
  // The star is two large triangles.
  const auto [low, high] = std::minmax({point.x, point.y, 24 - point.x - point.y});
  return low >= 4 || high <= 12;
}

Square Geometry::slot(Point point) const {
  // The star's bits come to 1..62, so that a shift by one column never drops a hole off the word.
  const int bit = point.x / 2 + 8 * (point.y / 2) - (star_ ? 4 : 0);
  return static_cast<Square>(64 * (point.x % 2 + 2 * (point.y % 2)) + bit);
}

std::optional<Square> Geometry::at(Point point) const {
  if (!contains(point)) return {};
  return slot(point);
}

std::optional<Square> Geometry::at(Label label) const {
  if (label.rank < 0 || label.rank >= size_ || label.file < 0 || label.file >= rank_width(label.rank)) return {};
  return squares_[rank_starts_[label.rank] + label.file];
}

bool Geometry::has_direction(int direction) const {
  const int slope = kOffsets[direction].x * kOffsets[direction].y;
  return slope == 0 || directions_ == 8 || (directions_ == 6 && slope < 0);
}

std::optional<Square> Geometry::toward(Square from, int direction, int steps) const {
  if (!has_direction(direction)) return {};
  return at(point(from) + kOffsets[direction] * steps);
}

Square Geometry::turned(Square square, int turns) const {
  Point at = point(square);
  for (; turns > 0; --turns) at = star_ ? Point{at.x + at.y - 8, 16 - at.x} : Point{at.y, size_ - 1 - at.x};
  return slot(at);
}

int Geometry::distance(Square from, Square to) const {
  const Point apart = point(to) - point(from);
  const bool has_diagonal = directions_ == 8 || (directions_ == 6 && apart.x * apart.y < 0);
  return has_diagonal ? std::max(std::abs(apart.x), std::abs(apart.y)) : std::abs(apart.x) + std::abs(apart.y);
}

}  // namespace halma
