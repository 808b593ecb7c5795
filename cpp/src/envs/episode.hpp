#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "halma/position.hpp"

namespace halma {

// An upper bound, up to 3, on how often each key was added. It is rarely too high, and takes a few bytes a key.
class KeyCounter {
 public:
  void clear();
  // Starts to fetch the key's slot from memory.
  void expect(std::uint64_t key) const;
  // The bound for this key, with this time counted.
  int add(std::uint64_t key);

 private:
  std::uint32_t& slot_for(std::uint32_t fingerprint);
  void grow();

  // Open addressing. A slot holds 30 bits of the key above a count of two bits, or 0 while it is free.
  std::vector<std::uint32_t> slots_;
  std::size_t used_ = 0;
};

// A game that only goes forward. Game keeps every position so that it can take moves back; a thousand of those would
// fill hundreds of megabytes, so this keeps the moves and a count of keys.
class Episode {
 public:
  explicit Episode(std::shared_ptr<const Position> first) : position_(*first), first_(std::move(first)) { restart(); }

  const std::shared_ptr<const Position>& first() const { return first_; }
  const Position& position() const { return position_; }
  const std::vector<Move>& moves() const { return moves_; }
  bool is_over() const { return ending_.has_value(); }
  // It has to be over.
  Outcome outcome() const;

  void restart();
  // And plays so many random forward moves, or fewer if one would end the game.
  void restart_at_random(int plies, std::uint64_t seed);
  // A move, which has to be legal, takes both calls. Other work between them hides the wait for the counter's memory.
  void play(Move move);
  void judge();

 private:
  int count_occurrences() const;

  // In this order a move touches the fewest cache lines.
  alignas(64) Position position_;
  std::vector<Move> moves_;
  KeyCounter key_counts_;
  std::optional<Reason> ending_;
  std::shared_ptr<const Position> first_;
};

}  // namespace halma
