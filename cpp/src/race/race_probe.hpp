#pragma once

#include <vector>

#include "halma/position.hpp"

// Lets tests reach the race searches one at a time.
namespace halma::detail {

struct RaceProbe {
  std::vector<Move> moves;
  bool finished;
  bool proved;
  int lower_bound;
};

// Races the seat to move while all other pieces stand still: a beam of this width, or with width 0 the exact finish.
// The search is stopped once it has asked whether to stop `patience` times.
RaceProbe probe_race(const Position& position, int width, int max_moves, int patience);

// Runs a transfer's proof with no help from the other searches, for a line of at most `max_moves`.
RaceProbe probe_proof(const Position& solitaire, int max_moves);

}  // namespace halma::detail
