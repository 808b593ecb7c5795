#pragma once

#include <algorithm>
#include <cstdlib>

#include "eval/params.hpp"

namespace halma::search {

// By how much one more ply has lately changed the static evaluation, on average. That varies severalfold with the game,
// its stage and the network, so the search measures its margins in this unit.
class Volatility {
 public:
  void update(int change) { total_ += std::min(std::abs(change), params::kLargestSurprise) - total_ / kSamples; }
  int times(int sixteenths) const { return sixteenths * total_ / (16 * kSamples); }

 private:
  static constexpr int kSamples = 64;

  int total_ = kSamples * params::kFirstVolatility;
};

}  // namespace halma::search
