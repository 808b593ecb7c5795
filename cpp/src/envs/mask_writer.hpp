#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "halma/planes.hpp"

namespace halma {

// Writes sets of squares as rows of booleans, with one for each square of a board.
class MaskWriter {
 public:
  // `order` has the squares as a row lists them.
  explicit MaskWriter(std::span<const Square> order);

  void write(std::span<const Planes> sets, bool* rows) const;

 private:
  static constexpr int kWidth = 32;
  static constexpr int kGroup = 2;  // blocks that are written together

  // A register's worth of a row. Each boolean is one bit of one byte, in the low or the high half of a set.
  struct alignas(kWidth) Block {
    std::array<std::uint8_t, kWidth> low_byte;
    std::array<std::uint8_t, kWidth> high_byte;
    std::array<std::uint8_t, kWidth> bit;
  };

  // Blocks never pass the end of the row, so the last ones overlap.
  int start_of(int block) const { return std::min(block * kWidth, length_ - kWidth); }
  void write_portably(std::span<const Planes> sets, bool* rows) const;
  void write_with_avx2(std::span<const Planes> sets, bool* rows) const;

  std::array<Block, kSquareSlots / kWidth> blocks_{};
  std::array<std::uint8_t, kSquareSlots> place_of_{};
  int length_;
  bool avx2_;
};

}  // namespace halma
