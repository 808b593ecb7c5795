#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

#include "halma/move.hpp"
#include "support/large_buffer.hpp"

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
  // Makes it as good as new.
  void clear();
  void prefetch(std::uint64_t key) const { halma::prefetch(&cluster(key)); }
  std::optional<Entry> probe(std::uint64_t key) const;
  // A position's entry gives way only to one that is as deep. A new position takes the place of its cluster's
  // shallowest entry, or of one from an earlier search.
  void store(std::uint64_t key, Move move, int value, int depth, Bound bound);

 private:
  struct Slot {
    std::atomic<std::uint64_t> check;
    std::atomic<std::uint64_t> data;
  };
  struct alignas(64) Cluster {
    std::array<Slot, 4> slots;
  };

  Cluster& cluster(std::uint64_t key) const { return clusters_[(key >> 32) * in_use_ >> 32]; }

  LargeBuffer memory_;
  std::span<Cluster> clusters_;
  std::uint64_t in_use_;
  std::uint16_t generation_ = 0;
};

}  // namespace halma::search
