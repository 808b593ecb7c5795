#include "eval/handcrafted.hpp"

#include <algorithm>

#include "eval/params.hpp"

namespace halma::eval {
namespace {

int far_hole_cost() { return params::kHoleCost + params::kStepToHoleCost * params::kMostStepsToHole; }

// It grows faster than the distance, so that stragglers move first.
int travel_cost(const Rules& rules, int distance) {
  return distance * 9 / 8 + distance * distance / (64 * rules.geometry().size());
}

}  // namespace

Handcrafted::Handcrafted(const Rules& rules, const Distances& distances) : rules_(rules) {
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    int full_goal = 0;
    for (const Square square : rules.goal(seat)) full_goal += travel_cost(rules, distances.to_tip(seat, square));
    const int arrived = full_goal / rules.options().pieces;
    for (const Square square : rules.geometry().squares())
      costs_[seat][square] = static_cast<std::int16_t>(travel_cost(rules, distances.to_tip(seat, square)) - arrived);
  }
}

int Handcrafted::travel(const Outlook& outlook) const {
  int total = 0;
  for (const Square square : outlook.own) total += cost(outlook.seat, square);
  return total;
}

Planes Handcrafted::holes(Seat seat, const Planes& own, const Planes& occupied) const {
  return rules_.goal(seat) - (rules_.options().win == Win::kFilled && (own & rules_.goal(seat)).any() ? occupied : own);
}

int Handcrafted::filling(Seat seat, const Planes& own, const Planes& occupied) const {
  const Planes open = holes(seat, own, occupied);
  if (open.count() > params::kFewHoles) return far_hole_cost() * open.count();
  const Planes outside = own - rules_.goal(seat);
  int total = 0;
  for (const Square hole : open) {
    int steps = params::kMostStepsToHole;
    for (const Square piece : outside) steps = std::min(steps, rules_.geometry().distance(piece, hole));
    total += params::kHoleCost + params::kStepToHoleCost * steps;
  }
  return total;
}

int Handcrafted::to_go(const Outlook& outlook) {
  return travel(outlook) + filling(outlook.seat, outlook.own, outlook.occupied);
}

void Handcrafted::to_go_after(const Outlook& outlook, bool own_moves, std::span<const Move> moves, int* out) {
  if (!own_moves) {
    std::fill_n(out, moves.size(), to_go(outlook));
    return;
  }
  const Seat seat = outlook.seat;
  const Planes& goal = rules_.goal(seat);
  const int before = travel(outlook);
  const int open = holes(seat, outlook.own, outlook.occupied).count();
  for (const Move move : moves) {
    int filling_after = far_hole_cost() * (open + (goal.has(move.from) ? 1 : 0) - (goal.has(move.to) ? 1 : 0));
    if (filling_after <= far_hole_cost() * params::kFewHoles) {
      Planes own = outlook.own;
      Planes occupied = outlook.occupied;
      for (const Square square : {move.from, move.to}) own.flip(square), occupied.flip(square);
      filling_after = filling(seat, own, occupied);
    }
    *out++ = before + cost(seat, move.to) - cost(seat, move.from) + filling_after;
  }
}

}  // namespace halma::eval
