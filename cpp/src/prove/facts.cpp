#include "prove/facts.hpp"

#include <algorithm>
#include <bit>

#include "halma/error.hpp"
#include "prove/format.hpp"

namespace halma::prove {
namespace {

constexpr std::uint64_t kFirstHomes = 1 << 14;
constexpr std::uint64_t kSlotsBetweenPolls = 1 << 16;
// How full it gets: while it can grow, and at its full size. A sweep that leaves it nearly as full is not worth it.
constexpr std::uint64_t kGrowingPercent = 55;
constexpr std::uint64_t kFullPercent = 82;
constexpr std::uint64_t kSweptPercent = 75;

constexpr auto kRelaxed = std::memory_order_relaxed;

std::uint64_t packed(Fact fact) { return std::bit_cast<std::uint64_t>(fact); }

}  // namespace

FactTable::FactTable(const Keys& keys, std::uint64_t most_bytes)
    : keys_(keys),
      stride_(keys.words() + 1),
      most_homes_(std::min(most_bytes / (stride_ * sizeof(Slot)) - kSpareSlots, Keys::kMostHomeSlots)),
      memory_(LargeBuffer::for_hash_table(static_cast<int>((bytes_for(most_homes_) - 1) >> 20) + 1)),
      slots_(memory_.as<Slot>()) {
  set_homes(std::min(kFirstHomes, most_homes_));
}

void FactTable::set_homes(std::uint64_t homes) {
  homes_ = homes;
  room_ = homes * (homes < most_homes_ ? kGrowingPercent : kFullPercent) / 100;
  if (homes > kFirstHomes) memory_.will_fill(bytes_for(homes));
}

Key FactTable::key_in(const Slot* slot) const {
  Key key{};
  for (int word = 0; word < keys_.words(); ++word) key[word] = slot[1 + word].load(kRelaxed);
  return key;
}

FactTable::Slot* FactTable::find_or_add(const Key& key) {
  for (Slot* slot = home_of(key);; slot += stride_) {
    std::uint64_t empty = 0;
    if (slot->load(kRelaxed) == 0 && slot->compare_exchange_strong(empty, packed({.state = kKeyOnItsWay}))) {
      for (int word = 0; word < keys_.words(); ++word) slot[1 + word].store(key[word], kRelaxed);
      slot->store(packed({.state = kUsed}), std::memory_order_release);
      size_.fetch_add(1, kRelaxed);
      return slot;
    }
    while (fact(slot).state == kKeyOnItsWay) continue;
    if (has_key(slot, key)) return slot;
  }
}

void FactTable::update(Slot* slot, Fact learned, int visitors) {
  std::uint64_t word = slot->load(kRelaxed);
  Fact fact;
  do {
    fact = std::bit_cast<Fact>(word);
    fact.reach = std::max(fact.reach, learned.reach);
    fact.held_to = std::min(fact.held_to, learned.held_to);
    fact.visitors = static_cast<std::uint16_t>(fact.visitors + visitors);
  } while (!slot->compare_exchange_weak(word, packed(fact)));
}

// Those positions are needed in which no move helps the side to move. Any other is one move away from such a position.
bool FactTable::is_needed(const Slot* slot, const Rounds& rounds) const {
  const Key key = key_in(slot);
  const Round& round = rounds[keys_.attacker(key) == 0 ? 0 : 1];
  return keys_.turn(key) == round.attacker ? fact(slot).held_to <= round.low : fact(slot).reach >= round.high;
}

// To the first free slot from its home on. Done to all in ascending order, this closes every gap.
void FactTable::move_home(Slot* slot) {
  const Key key = key_in(slot);
  const std::uint64_t word = slot->load(kRelaxed);
  for (Slot& part : std::span(slot, stride_)) part.store(0, kRelaxed);
  for (slot = home_of(key); slot->load(kRelaxed) != 0;) slot += stride_;
  slot->store(word, kRelaxed);
  for (int index = 0; index < keys_.words(); ++index) slot[1 + index].store(key[index], kRelaxed);
}

template <typename Visit>
void FactTable::for_each_used(std::uint64_t homes, bool backward, const Poll& poll, Visit visit) {
  const std::uint64_t count = homes + kSpareSlots;
  for (std::uint64_t done = 0; done < count; ++done) {
    if (done % kSlotsBetweenPolls == 0) poll();
    Slot* const slot = &slots_[(backward ? count - 1 - done : done) * stride_];
    if (slot->load(kRelaxed) != 0) visit(slot);
  }
}

void FactTable::sweep(const Rounds& rounds, const Poll& poll) {
  std::uint64_t kept = 0;
  for_each_used(homes_, false, poll, [&](Slot* slot) {
    if (fact(slot).visitors > 0 || is_needed(slot, rounds)) {
      move_home(slot);
      ++kept;
    } else {
      for (Slot& part : std::span(slot, stride_)) part.store(0, kRelaxed);
    }
  });
  size_ = kept;
}

bool FactTable::make_room(const Rounds& rounds, const Poll& poll) {
  if (homes_ == most_homes_) {
    sweep(rounds, poll);
    return size() < homes_ * kSweptPercent / 100;
  }
  // In place. Homes only move up, so from the top down few entries meet one that has yet to move.
  const std::uint64_t before = homes_;
  set_homes(std::min(2 * homes_, most_homes_));
  for_each_used(before, true, poll, [&](Slot* slot) { move_home(slot); });
  for_each_used(homes_, false, poll, [&](Slot* slot) { move_home(slot); });
  return true;
}

double FactTable::share_in_use() const {
  return std::min(1.0, 100 * static_cast<double>(size()) / static_cast<double>(most_homes_ * kFullPercent));
}

void FactTable::restore(const BlockFile& file, const Poll& poll) {
  const std::uint64_t bytes = file.payload_size();
  const std::uint64_t slot_size = stride_ * sizeof(Slot);
  if (bytes <= bytes_for(0) || bytes % slot_size != 0) file.fail_as_damaged("its size makes no sense");
  if (bytes > bytes_for(most_homes_))
    throw ArgumentError("the checkpoint " + path_text(file.path()) + " was made with more memory, and needs as much");
  set_homes(bytes / slot_size - kSpareSlots);
  file.read_all(memory_.bytes().first(bytes), [&](double /*fraction*/) { poll(); });
  std::uint64_t count = 0;
  for_each_used(homes_, false, poll, [&](Slot* slot) {
    const bool is_at_end = slot >= &slots_[(homes_ + kSpareSlots / 2) * stride_];
    if (fact(slot).state != kUsed || is_at_end) file.fail_as_damaged("it holds an entry that makes no sense");
    // What was given up gets another try, since there may be more memory now.
    const Fact saved = fact(slot);
    slot->store(packed({saved.reach, saved.held_to == kGivenUp ? Fact{}.held_to : saved.held_to, 0, kUsed}), kRelaxed);
    ++count;
  });
  size_ = count;
}

FactTable::ProofSlots FactTable::as_proof(const Poll& poll) {
  for_each_used(homes_, false, poll, [&](Slot* slot) { update(slot, {}, -fact(slot).visitors); });
  sweep({{{0, kHeld, kDecided + 1}, {1, kHeld, kDecided + 1}}}, poll);
  const std::uint64_t before = homes_;
  homes_ = std::min(homes_, size() * 100 / kSweptPercent + 1);
  for_each_used(before, false, poll, [&](Slot* slot) { move_home(slot); });
  std::uint64_t end = homes_;
  for_each_used(homes_, false, poll, [&](Slot* slot) {
    const int reach = fact(slot).reach;
    slot->store(is_win(reach) ? kWin - reach : kCannotWin, kRelaxed);
    end = std::max<std::uint64_t>(end, (slot - slots_.data()) / stride_ + 1);
  });
  return {memory_.bytes().first(end * stride_ * sizeof(Slot)), homes_};
}

}  // namespace halma::prove
