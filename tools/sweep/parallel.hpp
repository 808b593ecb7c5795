#pragma once

#include "support/workers.hpp"

namespace halma::sweep {

// Calls work(thread, index) for each index from `first` up to `end`, on whichever thread is free.
template <typename Work>
void parallel_for(int threads, std::size_t first, std::size_t end, Work work) {
  std::atomic<std::size_t> next = first;
  std::atomic<bool> stop = false;
  Workers(threads, stop, [&](int thread) {
    for (std::size_t index = 0; !stop && (index = next++) < end;) work(thread, index);
  }).wait({});
}

}  // namespace halma::sweep
