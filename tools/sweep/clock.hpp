#pragma once

#include <chrono>

namespace halma::sweep {

inline const auto kStart = std::chrono::steady_clock::now();

// Since the program has started.
inline long seconds() {
  return std::chrono::duration_cast<std::chrono::seconds>(std::chrono::steady_clock::now() - kStart).count();
}

}  // namespace halma::sweep
