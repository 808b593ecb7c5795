#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "prove/keys.hpp"
#include "race/lost_race.hpp"

namespace halma::prove {

// Checks a proof's claims one by one, each against the moves there and the other claims. If all pass, all are true: a
// win gets two plies shorter with each pair of moves, and a side that cannot win is never let out of such positions.
// It knows nothing of the search or the evaluation. One object serves one thread.
class Checker {
 public:
  Checker(const Rules& rules, std::span<const std::uint64_t> slots, std::uint64_t home_slots, const Poll& poll);

  // Throws FenError, with the reason, unless the slot is empty or its claim follows.
  void check_slot(std::uint64_t number);

 private:
  void fetch(const Position& position, const Keys::Pair& keys, std::span<const Move> moves);
  std::optional<Move> find_reply(const Position& position, const Keys::Pair& keys, std::uint64_t claim,
                                 std::span<const Move> replies);
  bool has_reply(const Position& position, const Keys::Pair& keys, std::uint64_t claim);

  Keys keys_;
  std::span<const std::uint64_t> slots_;
  std::uint64_t home_slots_;
  race::LostRace lost_race_;
  // Keys and their home slots, which are all fetched before the first is read.
  std::vector<std::pair<Key, std::uint64_t>> fetched_ = decltype(fetched_)(kMaxMoves);
  MoveList served_;  // the replies that have answered a move of the position in hand
};

}  // namespace halma::prove
