#pragma once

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

}  // namespace halma::race
