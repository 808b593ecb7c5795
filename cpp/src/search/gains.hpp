#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "eval/params.hpp"
#include "halma/move.hpp"
#include "support/simd.hpp"

namespace halma::search {

// What each move of one seat added to its lead when it was last rated. Most of the board is the same from one position
// of a search to the next, so this is a good guess at no cost.
class Gains {
 public:
  // Gains beyond this count as equal, so that each takes a byte.
  static constexpr int kLargest = 127;

  void set(Move move, int gain) { levels_[index(move)] = level_of(gain); }
  // A high gain is forgotten only slowly, since it may come back with the pieces that made it.
  void update(Move move, int gain) {
    std::uint8_t& known = levels_[index(move)];
    const int level = level_of(gain);
    known = static_cast<std::uint8_t>(level + std::max(0, known - level) * params::kGainMemory / 16);
  }

  // Copies the moves whose gain is unknown, or the highest, or at least `least` and within `range` of the highest.
  // Returns how many they are. The loops have no branch, which would be mispredicted.
  int copy_likely(std::span<const Move> moves, int least, int range, Move* out) const {
    std::array<std::uint8_t, kMaxMoves> levels;
    const std::uint8_t* const known = levels_.data();
    HALMA_UNROLL
    for (std::size_t i = 0; i < moves.size(); ++i) levels[i] = known[index(moves[i])];
    std::uint8_t highest = 1;
    for (std::size_t i = 0; i < moves.size(); ++i) highest = std::max(highest, levels[i]);
    const int lowest = std::clamp<int>(level_of(least), std::max(1, highest - range), highest);
    std::size_t count = 0;
    HALMA_UNROLL
    for (std::size_t i = 0; i < moves.size(); ++i) {
      out[count] = moves[i];
      count += levels[i] - 1U >= lowest - 1U ? 1 : 0;  // kUnknown wraps round
    }
    return static_cast<int>(count);
  }

 private:
  static constexpr std::uint8_t kUnknown = 0;

  static std::uint16_t index(Move move) { return std::bit_cast<std::uint16_t>(move); }
  static std::uint8_t level_of(int gain) {
    return static_cast<std::uint8_t>(std::clamp(gain, -kLargest, kLargest) + kLargest + 1);
  }

  std::vector<std::uint8_t> levels_ = std::vector<std::uint8_t>(kSquareSlots * kSquareSlots, kUnknown);
};

}  // namespace halma::search
