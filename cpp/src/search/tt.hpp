#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>

#include "halma/move.hpp"

namespace halma::search {

enum class Bound : std::uint8_t { kUpper = 1, kLower = 2, kExact = 3 };

// Shared by threads without locks: a slot holds its data and key ^ data, so that a torn write reads as a miss (Hyatt
// and Mann, 2002).
class TranspositionTable {
 public:
  struct Entry {
    Move move;
    std::int16_t value;
    std::uint8_t depth;
    Bound bound;
    std::uint16_t generation;
  };

  // Throws ArgumentError if the memory is not there.
  explicit TranspositionTable(int megabytes);

  // Short searches keep to the start of the table: first touches of its pages would take half of their time.
  void new_search(double most_nodes);
  // Values that count plies to the end are stored as seen from the position, and returned as seen from the root.
  std::optional<Entry> probe(std::uint64_t key, int ply) const;
  // A position's entry gives way only to one that is as deep. A new position takes the place of its cluster's
  // shallowest entry, or of one from an earlier search.
  void store(std::uint64_t key, int ply, Move move, int value, int depth, Bound bound);

 private:
  struct Slot {
    std::atomic<std::uint64_t> check;
    std::atomic<std::uint64_t> data;
  };
  struct alignas(64) Cluster {
    std::array<Slot, 4> slots;
  };
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  Cluster& cluster(std::uint64_t key) const { return clusters_[(key >> 32) * in_use_ >> 32]; }

  std::uint64_t capacity_;
  std::uint64_t in_use_;
  std::unique_ptr<void, Free> memory_;
  Cluster* clusters_ = nullptr;
  std::uint16_t generation_ = 0;
};

}  // namespace halma::search
