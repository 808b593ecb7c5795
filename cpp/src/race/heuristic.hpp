#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "race/race.hpp"

namespace halma::race {

// What a beam search steers by.
class Heuristic {
 public:
  virtual ~Heuristic() = default;
  // Writes to costs[i] how far from the finish `army` is after moves[i], in any unit: lower is better. The moves of
  // one piece stand together.
  virtual void rate(const Planes& army, std::span<const Move> moves, std::span<std::int32_t> costs) = 0;
};

// A cost for each square, summed over the pieces: the way left, weighing more on stragglers and on the flanks.
class DistanceHeuristic final : public Heuristic {
 public:
  explicit DistanceHeuristic(const Race& race);
  void rate(const Planes& army, std::span<const Move> moves, std::span<std::int32_t> costs) override;
  std::int32_t cost(Square square) const { return costs_[square]; }

 private:
  std::array<std::int32_t, kSquareSlots> costs_{};
};

}  // namespace halma::race
