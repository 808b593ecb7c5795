#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "halma/planes.hpp"

namespace halma {

// Coordinates from 0: Cartesian on a square board, axial on the star.
struct Point {
  int x = 0;
  int y = 0;

  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  constexpr Point operator*(int factor) const { return {x * factor, y * factor}; }
  constexpr bool operator==(const Point&) const = default;
};

// A square as people name it, from 0: c4 is file 2, rank 3. On the star the file counts along the row.
struct Label {
  int file = 0;
  int rank = 0;

  std::string text() const { return static_cast<char>('a' + file) + std::to_string(rank + 1); }
};

// Direction d ^ 4 is the opposite of d.
inline constexpr int kDirections = 8;
inline constexpr std::array<Point, kDirections> kOffsets{
    {{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}}};

// The shape of a board: which squares exist, what they are called and how they are joined.
class Geometry {
 public:
  static Geometry rectangle(int width, int height, int directions) { return {width, height, 0, directions}; }
  static Geometry star(int point_rows) { return {4 * point_rows + 1, 4 * point_rows + 1, point_rows, 6}; }

  bool is_star() const { return point_rows_ != 0; }
  bool is_oblong() const { return width_ != height_; }
  // The rows in each of a star's six points; 0 on other boards.
  int point_rows() const { return point_rows_; }
  // Of the grid that holds all coordinates. The height is the number of ranks.
  int width() const { return width_; }
  int height() const { return height_; }
  // The longer side.
  int size() const { return std::max(width_, height_); }
  const Planes& board() const { return board_; }
  // By rank, then by file.
  const std::vector<Square>& squares() const { return squares_; }
  // A square's place in that list.
  int index(Square square) const { return indices_[square]; }
  int rank_width(int rank) const { return rank_starts_[rank + 1] - rank_starts_[rank]; }

  Point point(Square square) const { return points_[square]; }
  Label label(Square square) const { return labels_[square]; }
  std::string name(Square square) const { return label(square).text(); }
  std::optional<Square> at(Point point) const;
  std::optional<Square> at(Label label) const;

  bool has_direction(int direction) const;
  // The square so many steps away, if the board has that direction and that square.
  std::optional<Square> toward(Square from, int direction, int steps = 1) const {
    for (; steps > 0; --steps) {
      if (next_[from][direction] == from) return {};
      from = next_[from][direction];
    }
    return from;
  }
  // The board turned clockwise, by sixths if it is a star and otherwise by quarters: an even number, if it is oblong.
  Square turned(Square square, int turns) const;
  // The fewest steps between two squares.
  int distance(Square from, Square to) const;

 private:
  Geometry(int width, int height, int point_rows, int directions);
  bool contains(Point point) const;
  Square slot(Point point) const;

  int width_;
  int height_;
  int point_rows_;
  int directions_;
  Planes board_;
  std::vector<Square> squares_;
  std::vector<int> rank_starts_;
  std::array<std::uint8_t, kSquareSlots> indices_{};
  std::array<Point, kSquareSlots> points_{};
  std::array<Label, kSquareSlots> labels_{};
  std::array<std::array<Square, kDirections>, kSquareSlots> next_{};  // at an edge, the square itself
};

}  // namespace halma
