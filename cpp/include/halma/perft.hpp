#pragma once

#include <cstdint>
#include <functional>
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
  // The size of a table that the threads share, so that a position is counted once however it is reached. 0 uses none.
  int hash_mb = 0;
  // Gets the share of the work that is done, as often as `poll` is run.
  std::function<void(double)> on_progress{};
};

// The number of move sequences of exactly this length, ignoring repetition and the move limit. Throws ArgumentError,
// also for a count of 2^64 or more.
std::uint64_t perft(const Position& position, int depth, const PerftOptions& options = {});
// The same count, for each first move.
std::vector<std::pair<Move, std::uint64_t>> divide(const Position& position, int depth,
                                                   const PerftOptions& options = {});

}  // namespace halma
