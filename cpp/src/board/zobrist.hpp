#pragma once

#include <array>
#include <cstdint>

#include "halma/planes.hpp"
#include "halma/variant.hpp"
#include "support/random.hpp"

namespace halma {

// Users store keys, so these numbers never change.
struct Zobrist {
  std::array<std::array<std::uint64_t, kSquareSlots>, kMaxSeats> piece{};
  std::array<std::uint64_t, kMaxSeats> turn{};
};

inline constexpr Zobrist kZobrist = [] {
  Zobrist keys;
  std::uint64_t counter = 0;
  for (auto& seat : keys.piece)
    for (std::uint64_t& key : seat) key = scramble(scramble(counter++));
  for (std::uint64_t& key : keys.turn) key = scramble(scramble(counter++));
  return keys;
}();

}  // namespace halma
