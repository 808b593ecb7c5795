#pragma once

#include <cstdint>
#include <string>

#include "halma/error.hpp"

namespace halma {

inline void require_range(const char* name, std::int64_t value, std::int64_t low, std::int64_t high) {
  if (value >= low && value <= high) return;
  throw ArgumentError(std::string(name) + " has to be from " + std::to_string(low) + " to " + std::to_string(high) +
                      ", not " + std::to_string(value));
}

}  // namespace halma
