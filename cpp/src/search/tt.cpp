#include "search/tt.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "eval/params.hpp"
#include "eval/value.hpp"

namespace halma::search {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;
constexpr std::uint64_t kFewestClusters = 2048;
constexpr std::uint64_t kMostClustersToZero = 32768;

}  // namespace

TranspositionTable::TranspositionTable(int megabytes)
    : memory_(LargeBuffer::for_hash_table(megabytes)), clusters_(memory_.as<Cluster>()), in_use_(kFewestClusters) {}

void TranspositionTable::clear() {
  // Giving the pages back is quicker only if there are many.
  if (in_use_ > kMostClustersToZero) {
    *this = TranspositionTable(static_cast<int>(clusters_.size_bytes() >> 20));
    return;
  }
  std::ranges::fill(memory_.bytes().first(in_use_ * sizeof(Cluster)), 0);
  in_use_ = kFewestClusters;
  generation_ = 0;
}

// Growing loses the entries, so it goes in large steps, and the table never shrinks.
void TranspositionTable::new_search(double most_nodes) {
  ++generation_;
  while (in_use_ < clusters_.size() && static_cast<double>(in_use_) * params::kNodesPerCluster < most_nodes) {
    in_use_ = std::min<std::uint64_t>(4 * in_use_, clusters_.size());
    memory_.will_fill(in_use_ * sizeof(Cluster));
  }
}

std::optional<TranspositionTable::Entry> TranspositionTable::probe(std::uint64_t key) const {
  for (const Slot& slot : cluster(key).slots) {
    const std::uint64_t data = slot.data.load(kRelaxed);
    if (data != 0 && (slot.check.load(kRelaxed) ^ data) == key) return std::bit_cast<Entry>(data);
  }
  return {};
}

void TranspositionTable::store(std::uint64_t key, Move move, int value, int depth, Bound bound) {
  Entry entry{move, static_cast<std::int16_t>(value), static_cast<std::uint8_t>(depth), bound, generation_};
  Slot* victim = cluster(key).slots.data();
  int least_worth = eval::kInfinite;
  for (Slot& slot : cluster(key).slots) {
    const std::uint64_t data = slot.data.load(kRelaxed);
    const auto old = std::bit_cast<Entry>(data);
    if ((slot.check.load(kRelaxed) ^ data) == key) {
      if (std::cmp_greater(old.depth, depth)) entry = old, entry.generation = generation_;
      victim = &slot;
      break;
    }
    const int age = static_cast<std::uint16_t>(generation_ - old.generation);
    const int worth = data == 0 ? std::numeric_limits<int>::min() : old.depth - params::kPliesPerGeneration * age;
    if (worth < least_worth) least_worth = worth, victim = &slot;
  }
  const auto data = std::bit_cast<std::uint64_t>(entry);
  victim->data.store(data, kRelaxed);
  victim->check.store(key ^ data, kRelaxed);
}

}  // namespace halma::search
