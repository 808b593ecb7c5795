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

constexpr Zobrist make_zobrist() {
  Zobrist keys;
  std::uint64_t counter = 0;
  for (auto& seat : keys.piece)
    for (std::uint64_t& key : seat) key = scramble(scramble(counter++));
  for (std::uint64_t& key : keys.turn) key = scramble(scramble(counter++));
  return keys;
}

#ifdef __EMSCRIPTEN__  // as a constant, they would add 12 kB to every download
inline Zobrist zobrist_at_run_time() { return make_zobrist(); }
inline const Zobrist kZobrist = zobrist_at_run_time();
#else
inline constexpr Zobrist kZobrist = make_zobrist();
#endif

}  // namespace halma
