#include "eval/features.hpp"

#include <algorithm>
#include <cstdlib>

#include "board/corners.hpp"
#include "halma/symmetry.hpp"

namespace halma::eval {
namespace {

// The tip of every goal is at (kTip, kTip). Only the side points of the star reach beyond it.
constexpr int kTip = 15;

// The first of each kind of shared row.
enum Row : std::uint8_t {
  kEveryCell = 0,
  kStepsToGoal = 1,    // 0 to 7
  kGoalNextDoor = 9,   // by direction
  kEdgeNextDoor = 17,  // by direction
  kArmySize = 25,      // one for each of kArmySizes
  kNoBackward = 32,
  kLongHops = 33,
  kForcedJump = 34,
  kManyPlayers = 35,
  kAlone = 36,
  kEdgeBehind = 37,  // two steps back, along each axis
  kBeyondTip = 39,
};
constexpr int kMostStepsToGoal = 7;
constexpr std::array kArmySizes{2, 4, 6, 10, 15, 20, kMaxPieces};

// The middle of the star is the square board with six directions, in other coordinates.
Point from_board(const Geometry& geometry, Point offset) {
  return geometry.is_star() ? Point{-offset.x, offset.x + offset.y} : offset;
}

std::vector<int> rows_of_variant(const Options& options) {
  std::vector<int> rows{kEveryCell};
  rows.push_back(kArmySize +
                 static_cast<int>(std::ranges::lower_bound(kArmySizes, options.pieces) - kArmySizes.begin()));
  if (!options.backward) rows.push_back(kNoBackward);
  if (options.hops == Hops::kLong) rows.push_back(kLongHops);
  if (options.forced_jump) rows.push_back(kForcedJump);
  if (options.players != 2) rows.push_back(options.players > 2 ? kManyPlayers : kAlone);
  return rows;
}

void add_surroundings(const Rules& rules, Square square, std::vector<int>& rows) {
  const Geometry& geometry = rules.geometry();
  int steps = kMostStepsToGoal;
  for (const Square goal : rules.goal(0)) steps = std::min(steps, geometry.distance(square, goal));
  rows.push_back(kStepsToGoal + steps);
  const auto at = [&](Point offset) { return geometry.at(geometry.point(square) + from_board(geometry, offset)); };
  for (int direction = 0; direction < kDirections; ++direction) {
    const std::optional<Square> next = at(kOffsets[direction]);
    if (!next) rows.push_back(kEdgeNextDoor + direction);
    if (next && rules.goal(0).has(*next)) rows.push_back(kGoalNextDoor + direction);
  }
  for (const int axis : {0, 1})
    if (!at(kOffsets[axis] * -2)) rows.push_back(kEdgeBehind + axis);
}

}  // namespace

Window::Window() {
  std::vector<int> offsets;
  for (int y = -kReach; y <= kReach; ++y)
    for (int x = -kReach; x <= kReach; ++x)
      if (std::abs(x - y) <= kSideways && (x != 0 || y != 0)) offsets.push_back(place({x, y}));
  indices_.fill(static_cast<std::uint8_t>(offsets.size()));
  for (const int offset : offsets) indices_[kLargestOffset + offset] = static_cast<std::uint8_t>(size_++);
}

Features::Features(const Rules& rules, const Options& board) {
  for (Seat seat = 0; seat < rules.players(); ++seat)
    for (int cell = 0; const Square square : squares_as_seen(rules, seat))
      cell_of[seat][square] = static_cast<std::uint8_t>(cell++);

  const Geometry& geometry = rules.geometry();
  // A network does not tell the other seats apart, so it does not matter where they sit.
  const Symmetry mirror = Symmetry::mirror(geometry, {rules.goal(0)});
  const bool is_own_board = board.has_same_board(rules.options());
  for (const Square square : geometry.squares()) {
    const Point point =
        Point{kTip, kTip} + from_board(geometry, geometry.point(square) - geometry.point(rules.goal_corner(0)));
    std::vector<int> rows = rows_of_variant(rules.options());
    add_surroundings(rules, square, rows);
    if (is_own_board) {
      rows.push_back(kSharedRows + cell_of[0][square]);
    } else if (std::max(point.x, point.y) > kTip) {
      rows.push_back(kBeyondTip);
    } else {
      const int shift = board.size - 1 - kTip;
      rows.push_back(kSharedRows + board.size * (point.y + shift) + point.x + shift);
    }
    cells.push_back({point, rules.goal(0).has(square), cell_of[0][mirror(square)], rows});
  }
}

}  // namespace halma::eval
