#include "halma/arrays.hpp"

#include <algorithm>
#include <numbers>

namespace halma {

std::array<double, 2> centre(const Geometry& geometry, Point point) {
  const double x = point.x;
  const double y = point.y;
  const bool is_triangular = geometry.has_direction(3) && !geometry.has_direction(2);
  if (!is_triangular) return {x, y};
  return {x + y / 2, y * std::numbers::sqrt3 / 2};
}

std::vector<std::array<double, 2>> centres(const Geometry& geometry) {
  std::vector<std::array<double, 2>> all;
  all.reserve(geometry.squares().size());
  for (const Square square : geometry.squares()) all.push_back(centre(geometry, geometry.point(square)));
  const double left = std::ranges::min(all)[0];
  for (auto& [x, y] : all) x -= left;
  return all;
}

std::vector<int> neighbours(const Geometry& geometry) {
  std::vector<int> indices;
  for (const Square square : geometry.squares()) {
    for (const int direction : {0, 2, 1, 3, 4, 6, 5, 7}) {
      if (!geometry.has_direction(direction)) continue;
      const auto next = geometry.toward(square, direction);
      indices.push_back(next ? geometry.index(*next) : -1);
    }
  }
  return indices;
}

Planes by_index(const Geometry& geometry, const Planes& squares) {
  Planes indices;
  for (const Square square : squares) indices.add(static_cast<Square>(geometry.index(square)));
  return indices;
}

void write_array(const Position& position, std::int8_t* cells) {
  const Geometry& geometry = position.rules().geometry();
  std::fill_n(cells, geometry.width() * geometry.height(), kCellOffBoard);
  for (int rank = 0, first = 0; rank < geometry.height(); first += geometry.rank_width(rank++))
    std::fill_n(cells + cell_of(geometry, geometry.squares()[first]), geometry.rank_width(rank), kEmptyCell);
  for (Seat seat = 0; seat < position.rules().players(); ++seat)
    for (const Square square : position.army(seat)) cells[cell_of(geometry, square)] = static_cast<std::int8_t>(seat);
}

}  // namespace halma
