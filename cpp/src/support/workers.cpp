#include "support/workers.hpp"

#include <string>
#include <system_error>
#include <tuple>
#include <utility>

#include "halma/error.hpp"

namespace halma {

Workers::Workers(int count, std::atomic<bool>& stop, std::function<void(int)> work)
    : stop_(stop), work_(std::move(work)) {
  running_.reserve(count);
  try {
    for (int index = 0; index < count; ++index) {
      running_.push_back(std::async(std::launch::async, [this, index] {
        try {
          work_(index);
        } catch (...) {
          stop_ = true;
          throw;
        }
      }));
    }
  } catch (const std::system_error& error) {
    stop_and_join();
    throw ArgumentError("cannot start " + std::to_string(count) + " threads: " + error.what());
  }
}

Workers::~Workers() { stop_and_join(); }

void Workers::wait(const Poll& poll) {
  for (const std::future<void>& worker : running_) {
    while (worker.wait_for(kPollInterval) != std::future_status::ready) {
      if (poll) poll();
      if (fork_.has_forked()) throw StateError("this call cannot go on after a fork, which leaves its threads behind");
    }
  }
  for (std::future<void>& worker : std::exchange(running_, {})) worker.get();
}

void Workers::stop_and_join() {
  if (running_.empty()) return;
  stop_ = true;
  // Threads that a fork has left behind would be awaited for ever.
  if (fork_.has_forked()) std::ignore = new auto(std::move(running_));
  running_.clear();  // the future of an async call waits for it
}

}  // namespace halma
