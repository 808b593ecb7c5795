#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <span>

#include "eval/value.hpp"
#include "halma/poll.hpp"
#include "prove/keys.hpp"
#include "support/large_buffer.hpp"
#include "table/block_file.hpp"

namespace halma::prove {

// Values are the attacker's: a lead, or beyond kDecided a proved win, which is kWin less its plies.
inline constexpr int kWin = eval::kInfinite - 1;
inline constexpr int kDecided = kWin - 2000;
constexpr bool is_win(int value) { return value > kDecided; }
// A proof that there is no win.
inline constexpr int kHeld = -kWin;
// The value of a position that was beyond the search. It proves nothing.
inline constexpr int kGivenUp = -kDecided;

// One round of the search asks whether the attacker can force a value of at least `high`, or can be held to at most
// `low`. The evaluation ends the lines that get there, so only the widest thresholds are sure to give a proof.
struct Round {
  Seat attacker;
  int low;
  int high;
};

// By attacker.
using Rounds = std::array<Round, 2>;

// What has been shown of a position: the attacker can reach at least one value, and be held to at most another.
struct Fact {
  std::int16_t reach = -eval::kInfinite;
  std::int16_t held_to = eval::kInfinite;
  // The threads that are at work on it.
  std::uint16_t visitors = 0;
  std::uint16_t state = 0;
};

// The hash table of a proof search, with linear probing. Threads share it without locks. Nothing is ever overwritten,
// so they have to pause while it makes room. A slot is a word for the Fact, and then the key.
class FactTable {
 public:
  using Slot = std::atomic<std::uint64_t>;
  // After the home slots, so that no search has to wrap round.
  static constexpr std::uint64_t kSpareSlots = 2048;

  // It starts small, and grows to at most so many bytes. Throws ArgumentError if they are not there.
  FactTable(const Keys& keys, std::uint64_t most_bytes);

  Slot* home_of(const Key& key) const { return &slots_[keys_.home_slot(key, homes_) * stride_]; }
  // Nothing if it is absent.
  Slot* find(const Key& key, Slot* home) const {
    for (Slot* slot = home;; slot += stride_) {
      const int state = fact(slot).state;
      if (state == kEmpty) return nullptr;
      if (state == kUsed && has_key(slot, key)) return slot;
    }
  }
  Slot* find_or_add(const Key& key);
  static Fact fact(const Slot* slot) { return std::bit_cast<Fact>(slot->load(std::memory_order_acquire)); }
  // Keeps the better of the old and the new bounds, and changes the number of visitors.
  static void update(Slot* slot, Fact learned, int visitors);

  std::uint64_t size() const { return size_.load(std::memory_order_relaxed); }
  double share_in_use() const;
  bool is_crowded() const { return size() > room_; }
  // Grows, or else drops all that these rounds can do without. False if that leaves too little room. Slots move.
  bool make_room(const Rounds& rounds, const Poll& poll);

  // For a checkpoint. `restore` throws FileError, or ArgumentError if the memory is too small.
  Bytes bytes() const { return memory_.bytes().first(bytes_for(homes_)); }
  void restore(const BlockFile& file, const Poll& poll);

  struct ProofSlots {
    Bytes bytes;
    std::uint64_t homes;
  };
  // Turns the table into the payload of a proof file, after which it is of no further use.
  ProofSlots as_proof(const Poll& poll);

 private:
  enum State : std::uint8_t { kEmpty, kKeyOnItsWay, kUsed };

  std::uint64_t bytes_for(std::uint64_t homes) const { return (homes + kSpareSlots) * stride_ * sizeof(Slot); }
  Key key_in(const Slot* slot) const;
  bool has_key(const Slot* slot, const Key& key) const {
    for (int word = 0; word < keys_.words(); ++word)
      if (slot[1 + word].load(std::memory_order_relaxed) != key[word]) return false;
    return true;
  }
  bool is_needed(const Slot* slot, const Rounds& rounds) const;
  void set_homes(std::uint64_t homes);
  void move_home(Slot* slot);
  template <typename Visit>
  void for_each_used(std::uint64_t homes, bool backward, const Poll& poll, Visit visit);
  void sweep(const Rounds& rounds, const Poll& poll);

  const Keys& keys_;
  std::uint64_t stride_;
  std::uint64_t most_homes_;
  LargeBuffer memory_;
  std::span<Slot> slots_;
  std::uint64_t homes_ = 0;
  std::uint64_t room_ = 0;
  alignas(64) std::atomic<std::uint64_t> size_ = 0;
};

}  // namespace halma::prove
