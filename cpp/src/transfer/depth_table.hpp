#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "support/large_buffer.hpp"
#include "support/random.hpp"

namespace halma::transfer {

// An army as one bit for each square of the board, in order. The last word's top bits stay free for a depth.
template <int kWords>
struct PackedArmy {
  static constexpr int kDepthBits = 7;
  static constexpr int kSquares = 64 * kWords - kDepthBits;

  std::array<std::uint64_t, kWords> words{};

  PackedArmy operator^(PackedArmy other) const {
    for (int i = 0; i < kWords; ++i) other.words[i] ^= words[i];
    return other;
  }
  bool operator==(const PackedArmy& other) const {
    std::uint64_t difference = 0;
    for (int i = 0; i < kWords; ++i) difference |= words[i] ^ other.words[i];
    return difference == 0;
  }
  bool operator<(const PackedArmy& other) const { return words < other.words; }
  std::uint64_t hash() const {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : words) hash = scramble(hash ^ word);
    return hash;
  }
};

// The depth at which each army was first reached. Armies are stored whole, so a proof never rests on a hash. The table
// is split into shards, so that it grows in small, quick steps and can be read a part at a time.
template <int kWords>
class DepthTable {
 public:
  using Army = PackedArmy<kWords>;
  static constexpr int kShardBits = 10;
  static constexpr int kShards = 1 << kShardBits;
  static constexpr int kMaxDepth = (1 << Army::kDepthBits) - 1;

  std::size_t bytes() const { return slots_ * sizeof(Army); }

  void prefetch(std::uint64_t hash) const {
    const Shard& shard = shards_[shard_of(hash)];
    halma::prefetch(shard.slots.data() + shard.first_slot(hash));
  }

  std::optional<int> depth(const Army& army, std::uint64_t hash) const {
    const Shard& shard = shards_[shard_of(hash)];
    if (shard.size == 0) return {};
    const Army& entry = shard.slots[shard.find(army, hash)];
    if (entry == Army{}) return {};
    return depth_of(entry);
  }

  // False if the army was there already.
  bool insert(Army army, std::uint64_t hash, int depth) {
    Shard& shard = shards_[shard_of(hash)];
    if (4 * shard.size >= 3 * shard.slots.size()) grow(shard);
    Army& entry = shard.slots[shard.find(army, hash)];
    if (entry != Army{}) return false;
    army.words.back() |= static_cast<std::uint64_t>(depth) << kDepthShift;
    entry = army;
    ++shard.size;
    return true;
  }

  std::vector<Army> armies_at(int depth, int shard) const {
    std::vector<Army> armies;
    for (const Army& entry : shards_[shard].slots)
      if (depth_of(entry) == depth && entry != Army{}) armies.push_back(army_of(entry));
    return armies;
  }

 private:
  static constexpr int kDepthShift = 64 - Army::kDepthBits;

  struct Shard {
    std::vector<Army> slots;
    std::size_t size = 0;

    std::size_t first_slot(std::uint64_t hash) const { return ((hash & 0xffffffff) * slots.size()) >> 32; }
    // The army's slot, or the empty one where it belongs.
    std::size_t find(const Army& army, std::uint64_t hash) const {
      std::size_t slot = first_slot(hash);
      while (army_of(slots[slot]) != army && slots[slot] != Army{})
        if (++slot == slots.size()) slot = 0;
      return slot;
    }
  };

  static std::size_t shard_of(std::uint64_t hash) { return hash >> (64 - kShardBits); }
  static int depth_of(const Army& entry) { return static_cast<int>(entry.words.back() >> kDepthShift); }
  static Army army_of(Army entry) {
    entry.words.back() &= (std::uint64_t{1} << kDepthShift) - 1;
    return entry;
  }

  void grow(Shard& shard) {
    std::vector<Army> old(std::max<std::size_t>(8, shard.slots.size() * 3 / 2));
    old.swap(shard.slots);
    slots_ += shard.slots.size() - old.size();
    for (const Army& entry : old)
      if (entry != Army{}) shard.slots[shard.find(army_of(entry), army_of(entry).hash())] = entry;
  }

  std::vector<Shard> shards_ = std::vector<Shard>(kShards);
  std::size_t slots_ = 0;
};

}  // namespace halma::transfer
