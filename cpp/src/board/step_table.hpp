#pragma once

#include <array>
#include <cstdint>

#include "halma/geometry.hpp"

namespace halma {

// A neighbour's Square differs from a piece's by an amount that depends only on the plane and the direction. So one
// row, added to the piece's square, writes all of its steps without a branch.
struct StepTable {
  // By plane and set of directions: pairs of bytes to add to {from, from}, the open directions first.
  std::array<std::array<std::array<std::uint8_t, 16>, 256>, kPlanes> offsets{};
};

constexpr StepTable make_step_table() {
  StepTable table;
  for (int plane = 0; plane < kPlanes; ++plane) {
    for (int open = 0; open < 256; ++open) {
      std::uint8_t count = 0;
      for (int direction = 0; direction < kDirections; ++direction) {
        if ((open >> direction & 1) == 0) continue;
        const int x = plane % 2 + kOffsets[direction].x;
        const int y = plane / 2 + kOffsets[direction].y;
        const int offset = 64 * ((x & 1) + 2 * (y & 1) - plane) + (x >> 1) + 8 * (y >> 1);
        table.offsets[plane][open][2 * count++ + 1] = static_cast<std::uint8_t>(offset);
      }
    }
  }
  return table;
}

inline constexpr StepTable kStepTable = make_step_table();

// Off the board this is garbage.
constexpr Square neighbour(Square square, int direction) {
  return static_cast<Square>(square + kStepTable.offsets[plane_of(square)][1U << direction][1]);
}

}  // namespace halma
