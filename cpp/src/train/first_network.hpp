#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "eval/network.hpp"

namespace halma::train {

// The network that a run starts from: these weights, or else a beginner of this width, or else the engine's own. It is
// widened to the given sizes and, unless it is to be general, cut down to these rules. Throws ArgumentError or
// FileError.
eval::Network first_network(const Rules& rules, std::string_view weights, std::optional<int> width,
                            std::optional<int> channels, bool general, std::uint64_t seed);

}  // namespace halma::train
