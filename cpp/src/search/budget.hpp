#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

#include "halma/engine.hpp"

namespace halma::search {

// The time and nodes of one search, shared by its threads.
class Budget {
 public:
  Budget(const SearchRequest& request, std::atomic<bool>& stop) : request_(request), stop_(stop) {}

  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }
  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  // From 0 to 1, by the limit that is nearest.
  double share_used() const;
  bool allows_deeper_search() const;

  // Set once the search has to end.
  std::atomic<bool>& stop_flag() { return stop_; }

  // Books the nodes, and says whether the search has to end. Only the caller's thread polls.
  bool spend(std::uint64_t nodes, bool on_callers_thread);

 private:
  using Clock = std::chrono::steady_clock;

  const SearchRequest& request_;
  std::atomic<bool>& stop_;
  Clock::time_point start_ = Clock::now();
  std::atomic<std::uint64_t> nodes_ = 0;
  double last_poll_ = 0;
};

}  // namespace halma::search
