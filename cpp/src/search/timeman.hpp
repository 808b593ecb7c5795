#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <optional>

#include "board/distances.hpp"
#include "halma/engine.hpp"

namespace halma::search {

// Holds one search, on all its threads, to the limits of its request.
class TimeManager {
 public:
  TimeManager(const SearchRequest& request, std::atomic<bool>& stop)
      : request_(request), stop_(stop), hard_(request.seconds) {}

  // Takes this move's share of the request's clock, if it has one.
  void allot(const Position& position, const Distances& distances);
  std::optional<double> most_seconds() const { return is_pondering() ? std::nullopt : hard_; }

  double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }
  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  // `settled_depths` have gone by since the best move last changed.
  bool allows_deeper_search(int settled_depths) const;
  // Set once the search has to end.
  std::atomic<bool>& stop_flag() { return stop_; }
  // Adds the nodes, and says whether the search has to end. Only the main thread polls.
  bool check(std::uint64_t nodes, bool on_main_thread);

 private:
  bool is_pondering() const { return request_.pondering != nullptr && *request_.pondering; }

  const SearchRequest& request_;
  std::atomic<bool>& stop_;
  std::optional<double> soft_;  // of the clock: about when the last deeper search begins
  std::optional<double> hard_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<std::uint64_t> nodes_ = 0;
  double last_poll_ = 0;
};

// One thread's nodes. It reads the clock only now and then.
class NodeCounter {
 public:
  NodeCounter(TimeManager& time, bool on_main_thread) : time_(time), on_main_thread_(on_main_thread) {}

  void count(int nodes) {
    constexpr std::uint64_t kNodesBetweenChecks = 256;
    nodes_ += nodes;
    if (nodes_ >= checked_ + kNodesBetweenChecks) check();
  }
  void check() {
    stopped_ = time_.check(nodes_ - checked_, on_main_thread_);
    checked_ = nodes_;
  }
  std::uint64_t nodes() const { return nodes_; }
  // Values found after this has become true mean nothing.
  bool stopped() const { return stopped_; }

 private:
  TimeManager& time_;
  bool on_main_thread_;
  bool stopped_ = false;
  std::uint64_t nodes_ = 0;
  std::uint64_t checked_ = 0;
};

}  // namespace halma::search
