#pragma once

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "halma/transfer.hpp"
#include "race/race.hpp"

namespace halma::transfer {

// What the searches for one transfer, on any thread, have found and proved so far.
class BestLine {
 public:
  void offer(const std::vector<Move>& line) {
    const std::scoped_lock lock(mutex_);
    if (std::cmp_greater_equal(line.size(), length_)) return;
    line_ = line;
    length_ = static_cast<int>(line.size());
  }
  // No line is shorter than both `bound` and the best one.
  void raise_bound(int bound) {
    const std::scoped_lock lock(mutex_);
    bound_ = std::max(bound_, bound);
  }

  // kNever until there is a line.
  int length() const {
    const std::scoped_lock lock(mutex_);
    return length_;
  }
  // The line is the shortest, or there can be none.
  bool is_proved() const {
    const std::scoped_lock lock(mutex_);
    return bound_ >= length_;
  }
  std::optional<Transfer> transfer() const {
    const std::scoped_lock lock(mutex_);
    if (length_ == race::kNever) return {};
    return Transfer{line_, std::min(bound_, length_)};
  }

 private:
  mutable std::mutex mutex_;
  std::vector<Move> line_;
  int length_ = race::kNever;
  int bound_ = 0;
};

}  // namespace halma::transfer
