#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "race/heuristic.hpp"

namespace halma::transfer {

// A cost for each square, summed over the pieces: the way left, weighing more on stragglers and on the flanks.
class DistanceHeuristic final : public race::Heuristic {
 public:
  explicit DistanceHeuristic(const race::Race& race);
  void rate(const Planes& army, std::span<const Move> moves, std::span<std::int32_t> costs) override;
  std::int32_t cost(Square square) const { return costs_[square]; }

 private:
  void make_target_cheapest(const race::Race& race);
  void hurry_out_of_home(const race::Race& race);

  std::array<std::int32_t, kSquareSlots> costs_{};
};

}  // namespace halma::transfer
