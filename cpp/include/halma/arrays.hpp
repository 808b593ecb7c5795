// The board as arrays, for bots and learning. A square's index is its place in Geometry::squares.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "halma/position.hpp"

namespace halma {

// Where a point is drawn, with y upward. Neighbours along a rank are 1 apart, and with six directions all are.
std::array<double, 2> centre(const Geometry& geometry, Point point);
// By index. The leftmost has x = 0.
std::vector<std::array<double, 2>> centres(const Geometry& geometry);

// For each square in turn, its neighbour's index in each of the board's directions, anticlockwise from the right, or
// -1.
std::vector<int> neighbours(const Geometry& geometry);

// The same squares, with the bit of each at its index.
Planes by_index(const Geometry& geometry, const Planes& squares);
inline Planes bitboard(const Position& position, Seat seat) {
  return by_index(position.rules().geometry(), position.army(seat));
}

// An array has a cell for each point of the grid, row by row from rank 1. A cell holds a seat, or one of these.
inline constexpr std::int8_t kEmptyCell = -1;
inline constexpr std::int8_t kCellOffBoard = -2;

inline int cell_of(const Geometry& geometry, Square square) {
  return geometry.point(square).y * geometry.width() + geometry.point(square).x;
}
// Writes width * height cells.
void write_array(const Position& position, std::int8_t* cells);
// The inverse. It takes either kind of empty cell off the board. Throws FenError.
Position parse_array(const Rules& rules, std::span<const std::int8_t> cells, Seat turn, int move_number);

}  // namespace halma
