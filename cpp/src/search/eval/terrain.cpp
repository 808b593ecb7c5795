#include "search/eval/terrain.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace halma::search {
namespace {

// Twice the scalar product, on the board as it is drawn: with six directions its axes meet at 60 degrees.
int dot(const Rules& rules, Point a, Point b) {
  return 2 * (a.x * b.x + a.y * b.y) + (rules.options().directions == 6 ? a.x * b.y + a.y * b.x : 0);
}

// It grows faster than the distance, so that stragglers move first. The straight line keeps pieces near the middle.
int travel_cost(const Rules& rules, Point apart) {
  // A square root is correctly rounded on every platform.
  const int sixteenths = static_cast<int>(std::sqrt(128.0 * dot(rules, apart, apart)));
  return sixteenths * 9 / 8 + sixteenths * sixteenths / (64 * rules.geometry().size());
}

}  // namespace

Terrain::Terrain(const Rules& rules) {
  const Geometry& geometry = rules.geometry();
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    camps_ = camps_ | rules.home(seat) | rules.goal(seat);
    const Point tip = geometry.point(rules.goal_corner(seat));
    int full_goal = 0;
    for (const Square square : rules.goal(seat)) full_goal += travel_cost(rules, tip - geometry.point(square));
    for (const Square square : geometry.squares()) {
      const Point apart = tip - geometry.point(square);
      cost_[seat][square] = static_cast<std::int16_t>(travel_cost(rules, apart) - full_goal / rules.options().pieces);
      lines_[seat][square] = static_cast<std::uint8_t>(geometry.is_star() ? dot(rules, apart, tip - Point{8, 8}) / 12
                                                                          : rules.advance(seat, apart));
    }
    const Planes outside = geometry.board() - rules.home(seat);
    for (const Square square : rules.home(seat)) {
      int steps = geometry.size();
      for (const Square exit : outside) steps = std::min(steps, geometry.distance(square, exit));
      steps_out_[seat][square] = static_cast<std::uint8_t>(steps);
    }
  }
}

int Terrain::bring_advances_forward(Seat seat, std::span<Move> moves) const {
  int count = 0;
  for (Move& slot : moves) {
    const Move move = std::exchange(slot, moves[count]);
    moves[count] = move;  // without a branch, which would be mispredicted half of the time
    count += lines_to_go(seat, move.to) <= lines_to_go(seat, move.from) ? 1 : 0;
  }
  return count;
}

}  // namespace halma::search
