#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "eval/network.hpp"
#include "support/simd.hpp"

namespace halma::eval {

// A Network for one variant, in the integers that the search computes with.
struct Quantised {
  // 1 in a unit, and one move in an output weight and in a linear weight.
  static constexpr int kUnit = 181;  // so that a unit times its weight fits in 16 bits
  static constexpr int kOutputUnit = 64;
  static constexpr int kLinearUnit = 256;
  static constexpr int kLargestOutput = 127;

  // The units that are computed at a time.
  static constexpr int kBlockSize = 32;
  struct alignas(64) Block {
    std::array<std::int16_t, kBlockSize> units;
  };

  struct Cell {
    std::uint16_t place;
    std::uint8_t x;
    std::uint8_t y;
    std::array<int, 2> linear;  // by kind
  };

  Quantised(const Rules& rules, const Network& network);

  bool counts_moves;
  Simd simd;
  // In blocks.
  int width;
  int channels;
  std::array<std::array<std::uint8_t, kSquareSlots>, kMaxSeats> cell_of;
  std::vector<Cell> cells;
  std::array<std::vector<Block>, 2> board;         // [kind][cell][block]
  std::vector<Block> board_bias;                   // [block]
  std::array<std::vector<Block>, 2> board_output;  // [moves_next][block]
  // For each place in the window, and then as zeros for all outside it: what an own piece there adds, what another's
  // adds, and what the viewer adds to an own piece there.
  std::vector<Block> neighbours;  // [place][3][block]
  // By the viewer's place less the other's, from the middle of the array: where those three start, in 8 bytes.
  std::array<std::uint16_t, 2 * Window::kLargestOffset + 1> neighbour_at;
  std::vector<Block> piece_bias;                   // [cell][block]
  std::array<std::vector<Block>, 2> piece_output;  // [moves_next][cell][block]
  std::array<int, 2> output_bias;                  // [moves_next]
};

}  // namespace halma::eval
