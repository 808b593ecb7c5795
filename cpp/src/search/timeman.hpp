#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "board/distances.hpp"
#include "halma/engine.hpp"
#include "support/poller.hpp"

namespace halma::search {

// Holds one search, on all its threads, to the limits of its request.
class TimeManager {
 public:
  TimeManager(const SearchRequest& request, std::atomic<bool>& stop)
      : request_(request), stop_(stop), hard_(request.seconds), poller_(request.poll) {}

  // Takes this move's share of the request's clock, if it has one.
  void allot(const Position& position, const Distances& distances);
  std::optional<double> most_seconds() const { return is_pondering() ? std::nullopt : hard_; }

  double seconds() const { return poller_.seconds(); }
  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  // `stable_depths` have gone by since the best move last changed.
  bool allows_deeper_search(int stable_depths) const;
  // Adds the nodes, and says whether the search has to end. Only the main thread polls.
  bool check(std::uint64_t nodes, bool on_main_thread);

 private:
  bool is_pondering() const { return request_.pondering != nullptr && *request_.pondering; }

  const SearchRequest& request_;
  std::atomic<bool>& stop_;
  std::optional<double> soft_;  // of the clock: about when the last deeper search begins
  std::optional<double> hard_;
  Poller poller_;
  std::atomic<std::uint64_t> nodes_ = 0;
};

}  // namespace halma::search
