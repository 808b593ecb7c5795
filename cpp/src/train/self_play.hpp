#pragma once

#include <cstdint>
#include <vector>

#include "eval/network.hpp"
#include "halma/poll.hpp"
#include "train/sample.hpp"

namespace halma::train {

struct Experience {
  std::vector<Sample> samples;
  double mean_length = 0;  // of a game, in moves
};

// Plays whole games under these rules, with the network and a search of this depth, until there are enough samples.
Experience self_play(const Rules& rules, const eval::Network& network, std::size_t samples, int depth,
                     std::uint64_t seed, float share_done, const Poll& poll);

}  // namespace halma::train
