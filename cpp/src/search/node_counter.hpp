#pragma once

#include <cstdint>
#include <functional>
#include <utility>

namespace halma::search {

// One thread's nodes. It asks only now and then whether to stop.
class NodeCounter {
 public:
  // `must_stop` gets the nodes since it was last asked.
  explicit NodeCounter(std::function<bool(std::uint64_t)> must_stop) : must_stop_(std::move(must_stop)) {}

  void count(int nodes) {
    constexpr std::uint64_t kNodesBetweenChecks = 256;
    nodes_ += nodes;
    if (nodes_ >= checked_ + kNodesBetweenChecks) check();
  }
  void check() { stopped_ = must_stop_(nodes_ - std::exchange(checked_, nodes_)); }
  std::uint64_t nodes() const { return nodes_; }
  // Values found after this has become true mean nothing.
  bool stopped() const { return stopped_; }

 private:
  std::function<bool(std::uint64_t)> must_stop_;
  bool stopped_ = false;
  std::uint64_t nodes_ = 0;
  std::uint64_t checked_ = 0;
};

}  // namespace halma::search
