#include "search/hash_table.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "halma/error.hpp"
#include "search/value.hpp"

namespace halma::search {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr std::uint64_t kFewestBuckets = 4096;
constexpr double kNodesPerBucket = 8;

std::int16_t shifted(int value, int plies) {
  if (is_decided(value)) value += value > 0 ? plies : -plies;
  return static_cast<std::int16_t>(value);
}

}  // namespace

// calloc takes pages only as they are touched, so an engine starts at once whatever its table's size.
HashTable::HashTable(int megabytes)
    : capacity_((static_cast<std::uint64_t>(megabytes) << 20) / (kSlotsInBucket * sizeof(Slot))),
      buckets_(kFewestBuckets),
      slots_(static_cast<Slot*>(std::calloc(capacity_, kSlotsInBucket * sizeof(Slot)))) {
  if (!slots_)
    throw ArgumentError("there is not enough memory for a hash table of " + std::to_string(megabytes) + " MB");
}

// Growing loses the entries, so it goes in large steps, and the table never shrinks.
void HashTable::begin_search(double most_nodes) {
  ++age_;
  while (buckets_ < capacity_ && static_cast<double>(buckets_) * kNodesPerBucket < most_nodes)
    buckets_ = std::min(4 * buckets_, capacity_);
}

std::optional<HashTable::Entry> HashTable::probe(std::uint64_t key, int ply) const {
  const Slot* slots = bucket(key);
  for (int i = 0; i < kSlotsInBucket; ++i) {
    const std::uint64_t data = slots[i].data.load(kRelaxed);
    if (data == 0 || (slots[i].check.load(kRelaxed) ^ data) != key) continue;
    auto entry = std::bit_cast<Entry>(data);
    entry.value = shifted(entry.value, -ply);
    return entry;
  }
  return {};
}

void HashTable::store(std::uint64_t key, int ply, Move move, int value, int depth, Bound bound) {
  Slot* slots = bucket(key);
  Slot* victim = slots;
  int least_worth = kInfinite;
  for (int i = 0; i < kSlotsInBucket; ++i) {
    const std::uint64_t data = slots[i].data.load(kRelaxed);
    const auto old = std::bit_cast<Entry>(data);
    if ((slots[i].check.load(kRelaxed) ^ data) == key) {
      if (old.age == age_ && old.depth > depth + 2 && bound != Bound::kExact) return;
      victim = slots + i;
      break;
    }
    const int worth = old.age == age_ ? 256 + old.depth : old.depth;
    if (worth < least_worth) least_worth = worth, victim = slots + i;
  }
  const auto data =
      std::bit_cast<std::uint64_t>(Entry{move, shifted(value, ply), static_cast<std::uint8_t>(depth), bound, age_});
  victim->data.store(data, kRelaxed);
  victim->check.store(key ^ data, kRelaxed);
}

}  // namespace halma::search
