#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <vector>

#include "halma/poll.hpp"
#include "support/fork.hpp"

namespace halma {

// Threads that each run `work(index)`. The work has to return soon after `stop` is set, which happens when one of
// them throws and when this object goes away. None outlives a call into the core, so a fork is safe.
class Workers {
 public:
  Workers(int count, std::atomic<bool>& stop, std::function<void(int)> work);
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  // Polls until all have finished, and rethrows what one threw. Throws StateError in a process that `poll` has forked.
  void wait(const Poll& poll);

 private:
  void stop_and_join();

  std::atomic<bool>& stop_;
  std::function<void(int)> work_;
  std::vector<std::future<void>> running_;
  ForkDetector fork_;
};

}  // namespace halma
