#pragma once

#include <cstdint>
#include <vector>

#include "halma/poll.hpp"
#include "train/sample.hpp"

namespace halma::train {

struct Experience {
  std::vector<Sample> samples;
  // The mean number of moves that a seat took, where nothing held it back.
  double mean_length = 0;
};

// Plays games in which each seat takes the move that the network likes best, with some exploration, until there are
// enough samples. Every seat plays to its goal, the losers too, so that all learn their moves to go.
Experience self_play(const Rules& rules, const eval::Network& network, std::size_t samples, std::uint64_t seed,
                     const Poll& poll);

}  // namespace halma::train
