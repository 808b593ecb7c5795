#pragma once

#include <cstdint>
#include <optional>

#include "halma/prove.hpp"

namespace halma::prove {

// A proof keeps to the first win that it finds, so its plies are only an upper bound. This lets the engine's mate
// search look for the exact distance, with so many nodes and within the options' limits.
Proved measure(const Game& game, Verdict proved, std::uint64_t nodes, const ProveOptions& options);

}  // namespace halma::prove
