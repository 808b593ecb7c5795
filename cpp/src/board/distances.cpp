#include "board/distances.hpp"

#include <algorithm>
#include <cmath>

#include "board/step_table.hpp"

namespace halma {
namespace {

// On the board as it is drawn: with six directions its axes meet at 60 degrees.
std::int16_t straight_line(const Rules& rules, Point apart) {
  const int squared = apart.x * apart.x + apart.y * apart.y + (rules.options().directions == 6 ? apart.x * apart.y : 0);
  // A square root is correctly rounded on every platform.
  return static_cast<std::int16_t>(std::sqrt(static_cast<double>(Distances::kStep * Distances::kStep * squared)));
}

std::int16_t steps_to_nearest(const Geometry& geometry, Square from, const Planes& squares) {
  int steps = 2 * geometry.size();
  for (const Square square : squares) steps = std::min(steps, geometry.distance(from, square));
  return static_cast<std::int16_t>(steps);
}

}  // namespace

int Position::distance_to_go(Seat seat) const {
  if (has_arrived(seat)) return 0;
  const Distances& distances = rules_->distances();
  int steps = 0;
  for (const Square square : armies_[seat]) steps += distances.steps_to_goal(seat, square);
  return steps;
}

Distances::Distances(const Rules& rules) : board_(rules.geometry().board()) {
  const Geometry& geometry = rules.geometry();
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    camps_ = camps_ | rules.home(seat) | rules.goal(seat);
    const Point tip = geometry.point(rules.goal_corner(seat));
    for (const Square square : board_) {
      to_tip_[seat][square] = straight_line(rules, tip - geometry.point(square));
      steps_to_goal_[seat][square] = steps_to_nearest(geometry, square, rules.goal(seat));
      steps_to_home_[seat][square] = steps_to_nearest(geometry, square, rules.home(seat));
    }
    full_goal_[seat] = way_to_go(seat, rules.goal(seat));
    for (const Square square : rules.home(seat))
      steps_out_of_home_[seat][square] = steps_to_nearest(geometry, square, board_ - rules.home(seat));
    add_targets(rules, seat);
  }
}

void Distances::add_targets(const Rules& rules, Seat seat) {
  const Geometry& geometry = rules.geometry();
  std::vector<Square> goal;
  for (const Square square : rules.goal(seat)) goal.push_back(square);
  std::ranges::stable_sort(goal, {}, [&](Square square) { return to_tip(seat, square); });
  for (const Square hole : goal) {
    Target& target = targets_[seat].emplace_back(Target{hole, to_tip_[seat], {}});
    for (const Square square : board_ - rules.goal(seat)) {
      const int line = straight_line(rules, geometry.point(hole) - geometry.point(square));
      target.costs[square] = static_cast<std::int16_t>(to_tip(seat, goal.back()) + line);
    }
    for (const Square square : board_) {
      const std::uint64_t clear = 255 - std::min(255, target.costs[square] / 2);
      for (int bit = 7; Planes& cheap : target.cheap)
        cheap.bits[plane_of(square)] |= (clear >> bit-- & 1) << square % 64;
    }
  }
  for (const Square square : board_) {
    Square& best = best_steps_[seat][square] = square;
    for (int direction = 0; direction < kDirections; ++direction) {
      const Square next = neighbour(square, direction);
      if (rules.mobility(seat).step_from[direction].has(square) && to_tip(seat, next) < to_tip(seat, best)) best = next;
    }
  }
}

int Distances::way_to_go(Seat seat, const Planes& army) const {
  int total = -full_goal_[seat];
  for (const Square square : army) total += to_tip(seat, square);
  return total;
}

Planes Distances::within(const Row& distances, int most) const {
  Planes around;
  for (const Square square : board_)
    if (distances[square] <= most) around.add(square);
  return around;
}

}  // namespace halma
