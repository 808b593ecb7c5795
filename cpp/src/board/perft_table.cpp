#include "board/perft_table.hpp"

#include <random>

#include "halma/symmetry.hpp"

namespace halma {
namespace {

constexpr auto kRelaxed = std::memory_order_relaxed;

}  // namespace

PerftTable::PerftTable(const Position& root, int megabytes)
    : memory_(LargeBuffer::for_hash_table(megabytes)),
      clusters_(memory_.as<Cluster>()),
      first_move_number_(root.move_number()) {
  memory_.will_fill(clusters_.size_bytes());
  std::random_device device;
  std::seed_seq seed{device(), device(), device(), device()};
  std::mt19937_64 random(seed);
  const auto draw = [&](std::span<Key> keys) {
    for (Key& key : keys) key = {random(), random()};
  };
  draw(turn_keys_);
  draw(depth_keys_);
  draw(round_keys_);

  const Rules& rules = root.rules();
  const Symmetry& mirror = rules.mirror();
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    for (std::array<Key, 2>& keys : standing_keys_[seat]) draw(keys);
    std::array<Key, kSquareSlots> keys;
    draw(keys);
    for (const Square square : rules.geometry().board())
      piece_keys_[seat][square] = {keys[square], keys[mirror(square)]};
    for (const Square square : root.army(seat))
      for (const int image : {0, 1}) root_[image] = root_[image] ^ piece_keys_[seat][square][image];
  }
}

PerftTable::Pieces PerftTable::after(const Pieces& pieces, Seat mover, Move move) const {
  const Pieces& from = piece_keys_[mover][move.from];
  const Pieces& to = piece_keys_[mover][move.to];
  return {pieces[0] ^ from[0] ^ to[0], pieces[1] ^ from[1] ^ to[1]};
}

PerftTable::Key PerftTable::key(const Pieces& pieces, const Position& position, int depth) const {
  Key key = pieces[pieces[1].check < pieces[0].check ? 1 : 0] ^ turn_keys_[position.turn()] ^ depth_keys_[depth] ^
            round_keys_[position.move_number() - first_move_number_];
  for (Seat seat = 0; seat < position.rules().players(); ++seat)
    key = key ^ standing_keys_[seat][position.place(seat)][position.has_won(seat) ? 1 : 0];
  return key;
}

std::optional<std::uint64_t> PerftTable::probe(Key key) const {
  for (const Slot& slot : cluster(key).slots) {
    const std::uint64_t count = slot.count.load(kRelaxed);
    if (slot.check.load(kRelaxed) + count == key.check) return count;
  }
  return {};
}

void PerftTable::store(Key key, std::uint64_t count) {
  Slot* victim = cluster(key).slots.data();
  for (Slot& slot : cluster(key).slots)
    if (slot.count.load(kRelaxed) < victim->count.load(kRelaxed)) victim = &slot;
  victim->count.store(count, kRelaxed);
  victim->check.store(key.check - count, kRelaxed);
}

}  // namespace halma
