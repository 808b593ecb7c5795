#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "prove/claims.hpp"
#include "support/random.hpp"

namespace halma::prove {

// A position exactly, so that no two can be taken for each other: a digit of base 3 for each square, one for the turn
// and one for who attacks, 40 to a word. Where the move number matters, it has a word too. The other words are zero.
using Key = std::array<std::uint64_t, 8>;

// The keys of one variant, whose rules have to outlive this.
class Keys {
 public:
  // Of a position and of its mirror image, which share the smaller of the two. Without that symmetry they are equal.
  using Pair = std::array<Key, 2>;

  static constexpr std::uint64_t kMostHomeSlots = std::uint64_t{1} << 32;

  explicit Keys(const Rules& rules);

  int words() const { return words_; }
  // `attacker` is the seat whose win is in question.
  Pair of(const Position& position, Seat attacker) const;
  Key key_of(const Position& position, Seat attacker) const { return smaller(of(position, attacker)); }
  // Takes the pair of this position on to the one after the move.
  void play(Pair& pair, const Position& position, Move move) const {
    const std::uint64_t digit = position.turn() + 1;
    for (int image = 0; image < 2; ++image) {
      const Place from = places_[image][move.from];
      const Place to = places_[image][move.to];
      pair[image][from.word] -= digit * from.weight;
      pair[image][to.word] += digit * to.weight;
      pair[image][turn_.word] += turn_change(position);
      if (has_clock_ && position.turn() != rules_.options().first && is_timed(position)) ++pair[image][words_ - 1];
    }
  }
  // Writes only the words that are in use. Small boards spend most of their time here, and need only one.
  void key_after(const Pair& pair, const Position& position, Move move, Key& key) const {
    if (words_ > 1) {
      Pair after = pair;
      play(after, position, move);
      key = smaller(after);
      return;
    }
    const auto moved = [&](int image) {
      return pair[image][0] +
             (position.turn() + 1) * (places_[image][move.to].weight - places_[image][move.from].weight);
    };
    key[0] = std::min(moved(0), moved(1)) + turn_change(position);
  }
  const Key& smaller(const Pair& pair) const {
    int word = 0;
    while (word + 1 < words_ && pair[0][word] == pair[1][word]) ++word;
    return pair[pair[1][word] < pair[0][word] ? 1 : 0];
  }
  // Where the search for a key starts in a table with so many home slots.
  std::uint64_t home_slot(const Key& key, std::uint64_t slots) const {
    std::uint64_t hash = 0;
    for (int word = 0; word < words_; ++word) hash = scramble(hash ^ key[word]);
    return (hash >> 32) * slots >> 32;
  }

  // Throws FenError if the key holds no position.
  Position position(const Key& key) const;
  Seat turn(const Key& key) const { return digit(key, turn_); }
  Seat attacker(const Key& key) const { return digit(key, attacker_); }

 private:
  struct Place {
    int word = 0;
    std::uint64_t weight = 0;
  };

  static Place place_of(int digit);
  std::uint64_t turn_change(const Position& position) const {
    return position.turn() == 0 ? turn_.weight : 0 - turn_.weight;
  }
  static int digit(const Key& key, Place place) { return static_cast<int>(key[place.word] / place.weight % 3); }

  const Rules& rules_;
  std::array<std::array<Place, kSquareSlots>, 2> places_{};  // by image and square
  Place turn_;
  Place attacker_;
  bool has_clock_;
  int words_;
};

}  // namespace halma::prove
