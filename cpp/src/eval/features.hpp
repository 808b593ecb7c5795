#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "halma/rules.hpp"

namespace halma::eval {

// The squares round a piece that it can see, turned so that the goal lies toward (1, 1).
class Window {
 public:
  static constexpr int kReach = 3;
  // Across the line of march.
  static constexpr int kSideways = 4;

  // A point as one number, so that the difference of two names their offset.
  static constexpr int kStride = 40;
  static constexpr int place(Point point) { return kStride * point.y + point.x; }
  static constexpr int kLargestOffset = 16 * kStride + 16;

  Window();
  int size() const { return size_; }
  // From 0 by rank and then by file, or size() outside the window.
  int index(int offset) const { return indices_[kLargestOffset + offset]; }

 private:
  int size_ = 0;
  std::array<std::uint8_t, 2 * kLargestOffset + 1> indices_;
};

// A variant's board as a network sees it: turned so that the seat sits where A does. A cell is a place in
// Geometry::squares() on that board.
struct Features {
  // The rows of weights that all boards share, which stand before those of single cells.
  static constexpr int kSharedRows = 40;
  // No coordinate is negative or reaches this.
  static constexpr int kSpan = 20;

  struct Cell {
    Point point;
    bool in_goal;
    // Its image in the long diagonal, or itself if the board or the camps have no such symmetry.
    int mirror;
    // The rows whose sum is the cell's weights.
    std::vector<int> rows;
  };

  // For a network whose own rows are those of `board`. On another board they count from the tip of the goal.
  Features(const Rules& rules, const Options& board);

  std::vector<Cell> cells;
  std::array<std::array<std::uint8_t, kSquareSlots>, kMaxSeats> cell_of{};  // by seat and square
};

}  // namespace halma::eval
