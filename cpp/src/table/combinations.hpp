#pragma once

#include <array>
#include <cstdint>

namespace halma {

// Two armies of 12 nearly fill the 5x5 board. Larger ones need 6x6, where they make more than 10^10 positions.
inline constexpr int kMaxTablePieces = 12;

// An army as ascending numbers, of squares or of free squares. Only the first `pieces` count.
using Placement = std::array<std::uint8_t, kMaxTablePieces>;

// Approximate, but it does not overflow.
constexpr double ways_to_choose(int from, int chosen) {
  double ways = 1;
  for (int i = 0; i < chosen; ++i) ways = ways * (from - i) / (i + 1);
  return ways;
}

// kChoose[k][n] is C(n, k), modulo 2^32. A table that can be ranked never reads an entry that has wrapped.
inline constexpr auto kChoose = [] {
  std::array<std::array<std::uint32_t, 257>, kMaxTablePieces + 1> choose{};
  choose[0].fill(1);
  for (int k = 1; k <= kMaxTablePieces; ++k)
    for (int n = 1; n <= 256; ++n) choose[k][n] = choose[k][n - 1] + choose[k - 1][n - 1];
  return choose;
}();

// The place in colexicographic order, which does not depend on how many numbers there are to choose from.
constexpr std::uint32_t rank_of(const Placement& placement, int pieces) {
  std::uint32_t rank = 0;
  for (int i = 0; i < pieces; ++i) rank += kChoose[i + 1][placement[i]];
  return rank;
}

// Calls visit(rank, placement) for each way to choose `pieces` numbers below `from`, in order of rank.
template <typename Visit>
void for_each_placement(int from, int pieces, Visit visit) {
  Placement placement{};
  for (int i = 0; i < pieces; ++i) placement[i] = static_cast<std::uint8_t>(i);
  for (std::uint32_t rank = 0; rank < kChoose[pieces][from]; ++rank) {
    visit(rank, placement);
    int i = 0;
    for (; i + 1 < pieces && placement[i] + 1 == placement[i + 1]; ++i) placement[i] = static_cast<std::uint8_t>(i);
    ++placement[i];
  }
}

}  // namespace halma
