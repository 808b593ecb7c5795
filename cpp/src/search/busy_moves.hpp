#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "halma/position.hpp"
#include "support/random.hpp"

namespace halma::search {

// The moves that some thread is searching. The others put such a move off until last, when its value is probably in the
// transposition table (ABDADA; Weill, 1996). A collision only changes who searches what.
class BusyMoves {
  struct Clear {
    void operator()(std::atomic<std::uint64_t>* slot) const { slot->store(0, std::memory_order_relaxed); }
  };

 public:
  // A move is busy for as long as its mark lives.
  using Mark = std::unique_ptr<std::atomic<std::uint64_t>, Clear>;

  // Nothing if the move is busy already.
  std::optional<Mark> mark(const Position& position, Move move) {
    const std::uint64_t key = position.key() ^ scramble(move.from << 8 | move.to);
    std::atomic<std::uint64_t>& slot = slots_[key % kSlots];
    if (slot.exchange(key, std::memory_order_relaxed) == key) return {};
    return Mark(&slot);
  }

 private:
  static constexpr std::size_t kSlots = 4096;
  std::vector<std::atomic<std::uint64_t>> slots_ = std::vector<std::atomic<std::uint64_t>>(kSlots);
};

}  // namespace halma::search
