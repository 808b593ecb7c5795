#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "eval/network.hpp"

namespace halma::train {

// The network that a run starts from: a beginner of this width, or these weights, or else the engine's own. Unless it
// is to be general, a general one is cut down to these rules. Throws ArgumentError or FileError.
eval::Network first_network(const Rules& rules, std::string_view weights, std::optional<int> width, bool general,
                            std::uint64_t seed);

}  // namespace halma::train
