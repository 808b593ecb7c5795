#pragma once

#include <chrono>

#include "halma/poll.hpp"

namespace halma {

// A stopwatch for a long call, which also runs its Poll no more often than it has to.
class Poller {
 public:
  // The poll has to outlive it.
  explicit Poller(const Poll& poll) : poll_(poll) {}

  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }
  // `now` is from seconds().
  void poll_if_due(double now) {
    if (!poll_ || now < last_poll_ + std::chrono::duration<double>(kPollInterval).count()) return;
    last_poll_ = now;
    poll_();
  }

 private:
  const Poll& poll_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double last_poll_ = 0;
};

}  // namespace halma
