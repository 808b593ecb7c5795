#include "envs/episode.hpp"

#include <algorithm>
#include <utility>

#include "halma/playout.hpp"
#include "support/large_buffer.hpp"
#include "support/random.hpp"

namespace halma {
namespace {

constexpr int kCountBits = 2;
constexpr std::uint32_t kCountMask = (1U << kCountBits) - 1;
constexpr std::size_t kFewestSlots = 256;
constexpr int kRepetitions = 3;

std::uint32_t fingerprint_of(std::uint64_t key) { return static_cast<std::uint32_t>(key) >> kCountBits; }

}  // namespace

void KeyCounter::clear() {
  slots_.assign(std::max(slots_.size(), kFewestSlots), 0);
  used_ = 0;
}

std::uint32_t& KeyCounter::slot_for(std::uint32_t fingerprint) {
  for (std::size_t index = fingerprint;; ++index) {
    std::uint32_t& slot = slots_[index & (slots_.size() - 1)];
    if (slot == 0 || slot >> kCountBits == fingerprint) return slot;
  }
}

void KeyCounter::grow() {
  for (const std::uint32_t slot : std::exchange(slots_, std::vector<std::uint32_t>(4 * slots_.size())))
    if (slot != 0) slot_for(slot >> kCountBits) = slot;
}

void KeyCounter::expect(std::uint64_t key) const { prefetch(&slots_[fingerprint_of(key) & (slots_.size() - 1)]); }

int KeyCounter::add(std::uint64_t key) {
  if (2 * used_ >= slots_.size()) grow();
  const std::uint32_t fingerprint = fingerprint_of(key);
  std::uint32_t& slot = slot_for(fingerprint);
  used_ += slot == 0 ? 1 : 0;
  const std::uint32_t count = std::min((slot & kCountMask) + 1, kCountMask);
  slot = fingerprint << kCountBits | count;
  return static_cast<int>(count);
}

void Episode::restart() {
  position_ = *first_;
  moves_.clear();
  key_counts_.clear();
  key_counts_.add(position_.key());
  ending_.reset();
}

void Episode::restart_at_random(int plies, std::uint64_t seed) {
  restart();
  Random random(seed);
  while (std::ssize(moves_) < plies && !ending_) {
    const MoveList moves = forward_moves(position_);
    play(moves[random.below(moves.size())]);
    judge();
  }
  if (ending_) restart_at_random(static_cast<int>(moves_.size()) - 1, seed);
}

void Episode::play(Move move) {
  moves_.push_back(move);
  position_.play(move);
  key_counts_.expect(position_.key());
}

void Episode::judge() {
  if (position_.is_over()) {
    ending_ = Reason::kGoal;  // or whatever the position says
  } else if (key_counts_.add(position_.key()) >= kRepetitions && count_occurrences() >= kRepetitions) {
    ending_ = Reason::kRepetition;
  } else if (position_.move_number() > position_.rules().options().max_moves) {
    ending_ = Reason::kMoveLimit;
  }
}

Outcome Episode::outcome() const {
  if (const auto own = position_.outcome()) return *own;
  return position_.standings(ending_.value_or(Reason::kMoveLimit));
}

int Episode::count_occurrences() const {
  Position earlier = *first_;
  int count = 1;
  for (const Move move : moves_) {
    if (earlier.turn() == position_.turn() && earlier.armies() == position_.armies()) ++count;
    earlier.play(move);
  }
  return count;
}

}  // namespace halma
