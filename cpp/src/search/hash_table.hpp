#pragma once

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>

#include "halma/move.hpp"

namespace halma::search {

enum class Bound : std::uint8_t { kUpper = 1, kLower = 2, kExact = 3 };

// What searches have found, shared by threads without locks: a slot holds its data and key ^ data, so that a torn
// write reads as a miss (Hyatt and Mann, 2002).
class HashTable {
 public:
  struct Entry {
    Move move;
    std::int16_t value;
    std::uint8_t depth;
    Bound bound;
    std::uint16_t age;
  };

  // Throws ArgumentError if the memory is not there.
  explicit HashTable(int megabytes);

  // Short searches keep to the start of the table: first touches of its pages would take half of their time.
  void begin_search(double most_nodes);
  // Values that count plies to the end are stored as seen from the position, and returned as seen from the root.
  std::optional<Entry> probe(std::uint64_t key, int ply) const;
  void store(std::uint64_t key, int ply, Move move, int value, int depth, Bound bound);

 private:
  struct Slot {
    std::atomic<std::uint64_t> check;
    std::atomic<std::uint64_t> data;
  };
  struct Free {
    void operator()(Slot* slots) const { std::free(slots); }
  };
  static constexpr int kSlotsInBucket = 2;

  Slot* bucket(std::uint64_t key) const { return slots_.get() + kSlotsInBucket * ((key >> 32) * buckets_ >> 32); }

  std::uint64_t capacity_;
  std::uint64_t buckets_;  // those in use
  std::unique_ptr<Slot, Free> slots_;
  std::uint16_t age_ = 0;
};

}  // namespace halma::search
