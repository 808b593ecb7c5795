#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "support/fork.hpp"

namespace halma {

// Shares out loops that are too short to pay for starting a thread. So its helpers linger for a moment after each loop,
// and end if no other comes. The caller never waits for one to arrive, which makes a fork or a busy machine harmless.
class ThreadPool {
 public:
  static constexpr std::size_t kChunk = 16;
  // Gets the first index of a chunk, and the one after its last.
  using Work = std::function<void(std::size_t, std::size_t)>;

  explicit ThreadPool(int threads) : threads_(threads) {}

  // Returns once all indices below `count` are done, and rethrows what the work threw.
  void for_each(std::size_t count, const Work& work);

 private:
  struct Loop;
  struct Shared;

  void call_helpers(int wanted);

  int threads_;
  std::shared_ptr<Shared> shared_;
  ForkDetector fork_;
};

}  // namespace halma
