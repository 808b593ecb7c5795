#pragma once

#include <cstdint>
#include <vector>

#include "halma/poll.hpp"
#include "search/eval/network.hpp"

namespace halma::train {

// A board as the network sees it, and what the network should have said.
struct Sample {
  Planes own;  // here a "square" is the number of an input
  Planes others;
  float moves_to_go;
  std::int32_t moves_next;
};

struct Experience {
  std::vector<Sample> samples;
  // The mean number of moves that a seat took, where nothing held it back.
  double mean_length = 0;
};

// Plays games in which each seat takes the move that the network likes best, with some exploration, until there are
// enough samples. Every seat plays to its goal, the losers too, and the targets are TD(lambda) returns (Sutton, 1988).
Experience self_play(const Rules& rules, const search::Network& network, std::size_t samples, std::uint64_t seed,
                     const Poll& poll);

}  // namespace halma::train
