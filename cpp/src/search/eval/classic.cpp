#include "search/eval/classic.hpp"

#include <algorithm>

namespace halma::search {
namespace {

constexpr int kFewHoles = 3;
constexpr int kHoleCost = 10;
constexpr int kStepToHoleCost = 8;
constexpr int kFarFromHole = 5;
constexpr int kFarHoleCost = kHoleCost + kStepToHoleCost * kFarFromHole;

}  // namespace

int ClassicModel::travel(const Outlook& outlook) const {
  int total = 0;
  for (const Square square : outlook.own) total += terrain_.cost(outlook.seat, square);
  return total;
}

Planes ClassicModel::holes(Seat seat, const Planes& own, const Planes& occupied) const {
  return rules_.goal(seat) - (rules_.options().win == Win::kFilled && (own & rules_.goal(seat)).any() ? occupied : own);
}

int ClassicModel::filling(Seat seat, const Planes& own, const Planes& occupied) const {
  const Planes open = holes(seat, own, occupied);
  if (open.count() > kFewHoles) return kFarHoleCost * open.count();
  const Planes outside = own - rules_.goal(seat);
  int total = 0;
  for (const Square hole : open) {
    int steps = kFarFromHole;
    for (const Square piece : outside) steps = std::min(steps, rules_.geometry().distance(piece, hole));
    total += kHoleCost + kStepToHoleCost * steps;
  }
  return total;
}

int ClassicModel::to_go(const Outlook& outlook) {
  return travel(outlook) + filling(outlook.seat, outlook.own, outlook.occupied);
}

void ClassicModel::to_go_after(const Outlook& outlook, bool own_moves, std::span<const Move> moves, int* out) {
  if (!own_moves) {
    std::fill_n(out, moves.size(), to_go(outlook));
    return;
  }
  const Seat seat = outlook.seat;
  const Planes& goal = rules_.goal(seat);
  const int before = travel(outlook);
  const int open = holes(seat, outlook.own, outlook.occupied).count();
  for (const Move move : moves) {
    int filling_after = kFarHoleCost * (open + (goal.has(move.from) ? 1 : 0) - (goal.has(move.to) ? 1 : 0));
    if (filling_after <= kFarHoleCost * kFewHoles) {
      Planes own = outlook.own;
      Planes occupied = outlook.occupied;
      for (const Square square : {move.from, move.to}) own.flip(square), occupied.flip(square);
      filling_after = filling(seat, own, occupied);
    }
    *out++ = before + terrain_.cost(seat, move.to) - terrain_.cost(seat, move.from) + filling_after;
  }
}

}  // namespace halma::search
