#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "eval/evaluator.hpp"

namespace halma::prove {

// How often a proof has relied on each army, roughly. Threads share it.
class Popularity {
 public:
  explicit Popularity(std::size_t bytes) : counts_(bytes / sizeof(counts_[0])) {}

  void count(const Planes& army);
  // About the logarithm of the count.
  int of(const Planes& army) const;

 private:
  std::vector<std::atomic<std::uint32_t>> counts_;
};

// What the search guesses about moves. A wrong guess costs time, and never the truth. One object serves one thread.
//
// A proof has to answer all moves of one side, so it is small only if the other side does the same whatever they are.
// Among good moves this therefore prefers those that lead to an army which the proof uses already.
class Guide {
 public:
  struct Guess {
    // The attacker's, after the move.
    int value;
    // The highest is tried first.
    int rank;
  };

  Guide(const Game& game, const eval::Tables& tables, const Popularity& popularity);

  void guess(const Position& position, Seat attacker, std::span<const Move> moves, Guess* out);

 private:
  int steps_to_block(const Planes& defenders, Seat attacker) const;

  eval::Evaluator evaluator_;
  const Popularity& popularity_;
  // A piece that stays in the attacker's goal holds a draw, and the evaluation assumes that it will leave.
  bool overlooks_blockades_;
};

}  // namespace halma::prove
