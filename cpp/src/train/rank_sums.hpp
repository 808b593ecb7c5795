#pragma once

#include <algorithm>
#include <bit>
#include <optional>

#include "eval/network.hpp"

namespace halma::train {

// What the pieces of one kind in one rank of a window add together, for each pattern that they can form. A piece's
// channels then have a fixed number of inputs, which need no searching for.
class RankSums {
 public:
  static constexpr int kSide = 2 * eval::Window::kReach + 1;
  static constexpr unsigned kPatterns = 1U << kSide;
  static constexpr int kInputs = 2 * kSide;

  explicit RankSums(const eval::Network& network)
      : channels_(network.channels), sums_(channels_ * kInputs * kPatterns), gradient_(sums_.size()) {
    for_patterns(false, [&](std::size_t start, std::size_t rest, std::optional<std::size_t> weights) {
      std::copy_n(sums() + rest, channels_, sums() + start);
      if (weights) eval::add_scaled({sums() + start, channels_}, network.neighbours.data() + *weights);
    });
  }

  float* sums() { return sums_.data(); }
  float* gradient() { return gradient_.data(); }
  // Where a pattern starts in either.
  int row(int kind, int rank, unsigned pattern) const {
    return static_cast<int>(((kind * kSide + rank) * kPatterns + pattern) * channels_);
  }

  void pass_gradient_to(eval::Network& network) {
    for_patterns(true, [&](std::size_t start, std::size_t rest, std::optional<std::size_t> weights) {
      eval::add_scaled({gradient() + rest, channels_}, gradient() + start);
      if (weights) eval::add_scaled({network.neighbours.data() + *weights, channels_}, gradient() + start);
    });
  }

 private:
  // Each pattern is a smaller one and one more piece, which has weights if it is in the window.
  template <typename Visit>
  void for_patterns(bool is_backward, const Visit& visit) const {
    using eval::Window;
    const Window window;
    for (int input = 0; input < kInputs; ++input) {
      const int kind = input / kSide;
      const int rank = input % kSide;
      for (unsigned count = 1; count < kPatterns; ++count) {
        const unsigned pattern = is_backward ? kPatterns - count : count;
        const int index =
            window.index(Window::place({std::countr_zero(pattern) - Window::kReach, rank - Window::kReach}));
        visit(row(kind, rank, pattern), row(kind, rank, pattern & (pattern - 1)),
              index < window.size() ? std::optional((kind * window.size() + index) * channels_) : std::nullopt);
      }
    }
  }

  std::size_t channels_;
  Floats sums_;
  Floats gradient_;
};

}  // namespace halma::train
