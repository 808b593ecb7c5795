#pragma once

#include "train/self_play.hpp"

namespace halma::train {

// Self-play for boards on which blocking decides the game, so that counting moves misleads. The games follow the true
// rules, and the targets make the lead foretell the result: a win is worth up to three moves, and a draw none.
Experience close_play(const Rules& rules, const eval::Network& network, std::size_t samples, std::uint64_t seed,
                      const Poll& poll);

}  // namespace halma::train
