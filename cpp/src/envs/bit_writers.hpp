#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "halma/position.hpp"
#include "support/simd.hpp"

namespace halma {

inline bool use_avx512() { return best_simd() >= Simd::kVbmi2; }

// Copies whole cache lines to an aligned target, past the caches. Another thread may read them after
// `finish_streaming`.
using StreamLines = void (*)(void* target, const void* source, std::size_t lines);
// Null if this processor has no way to.
StreamLines best_stream_lines();
void finish_streaming();

// Says for 64 bytes of output which bit of the input each one shows, for AVX-512.
struct alignas(64) BitChoice {
  static constexpr std::size_t kWidth = 64;

  std::array<std::uint8_t, kWidth> byte{};
  std::array<std::uint8_t, kWidth> bit{};  // as a mask, so 0 writes a zero
};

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

  std::array<BitChoice, kSquareSlots / BitChoice::kWidth> choices_{};
  std::array<Block, kSquareSlots / kWidth> blocks_{};
  std::array<std::uint8_t, kSquareSlots> place_of_{};
  int length_;
  bool avx2_;
  bool avx512_;
};

// Writes the observations of a game for two, with three planes, straight from the bitboards. It needs AVX-512.
class BoardWriter {
 public:
  // `cells` has, for each of `squares`, where its planes start among the `size` bytes.
  BoardWriter(Seat seat, std::span<const Square> squares, std::span<const std::uint16_t> cells, std::size_t size);

  void write(const Position& position, std::int8_t* observation) const;

 private:
  std::size_t size_;
  std::vector<BitChoice> choices_;
};

}  // namespace halma
