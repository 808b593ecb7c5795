#pragma once

#include <array>
#include <cstdint>

#include "board/distances.hpp"
#include "eval/model.hpp"

namespace halma::eval {

// The hand-written estimate: each piece's distance, and at the end the way to the holes that are left.
class Handcrafted final : public Model {
 public:
  Handcrafted(const Rules& rules, const Distances& distances);

  // A piece's share of the way to go. A full goal sums to about zero.
  int cost(Seat seat, Square square) const { return costs_[seat][square]; }

  int to_go(const Outlook& outlook) override;
  void to_go_after(const Outlook& outlook, bool own_moves, std::span<const Move> moves, int* out) override;
  bool is_calibrated() const override { return false; }

 private:
  int travel(const Outlook& outlook) const;
  Planes holes(Seat seat, const Planes& own, const Planes& occupied) const;
  int filling(Seat seat, const Planes& own, const Planes& occupied) const;

  const Rules& rules_;
  std::array<std::array<std::int16_t, kSquareSlots>, kMaxSeats> costs_{};
};

}  // namespace halma::eval
