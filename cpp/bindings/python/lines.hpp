// Scores and lines as tuples, which need no GIL until they are handed over. halma/analysis.py makes objects of them.
#pragma once

#include <tuple>

#include "bindings.hpp"
#include "halma/engine.hpp"

namespace halma::bindings {

// The lead, the plies to the end and the expectation.
using ScoreFields = std::tuple<int, std::optional<int>, double>;
using LineFields = std::pair<ScoreFields, std::vector<int>>;

inline ScoreFields score_fields(const Score& score) { return {score.lead, score.plies_to_end, score.expectation}; }

inline LineFields line_fields(const Rules& rules, const Line& line) {
  return {score_fields(line.score), encode_all(rules.geometry(), line.pv)};
}

}  // namespace halma::bindings
