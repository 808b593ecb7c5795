#include "search/budget.hpp"

#include <algorithm>

namespace halma::search {

double Budget::share_used() const {
  const double of_time = request_.seconds ? seconds() / *request_.seconds : 0;
  const double of_nodes = request_.nodes ? static_cast<double>(nodes()) / static_cast<double>(*request_.nodes) : 0;
  return std::max(of_time, of_nodes);
}

bool Budget::allows_deeper_search() const {
  return !stop_ && (!request_.soft_seconds || seconds() < *request_.soft_seconds);
}

bool Budget::spend(std::uint64_t nodes, bool on_callers_thread) {
  constexpr double kPollSeconds = 0.02;
  const std::uint64_t total = nodes_.fetch_add(nodes, std::memory_order_relaxed) + nodes;
  const double now = seconds();
  if (on_callers_thread && request_.poll && now > last_poll_ + kPollSeconds) {
    last_poll_ = now;
    request_.poll();
  }
  if ((request_.nodes && total >= *request_.nodes) || (request_.seconds && now >= *request_.seconds) ||
      (request_.stop != nullptr && *request_.stop))
    stop_ = true;
  return stop_.load(std::memory_order_relaxed);
}

}  // namespace halma::search
