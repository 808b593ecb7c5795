#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "halma/poll.hpp"
#include "halma/position.hpp"

namespace halma {

inline constexpr int kMaxPerftDepth = 64;

struct PerftOptions {
  int threads = 1;
  // If false, every move list is written out, the last ply's too.
  bool bulk = true;
  Poll poll;
};

// The number of move sequences of exactly this length, ignoring repetition and the move limit. Throws ArgumentError.
std::uint64_t perft(const Position& position, int depth, const PerftOptions& options = {});
// The same count, for each first move.
std::vector<std::pair<Move, std::uint64_t>> divide(const Position& position, int depth,
                                                   const PerftOptions& options = {});

}  // namespace halma
