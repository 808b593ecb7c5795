#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "eval/network.hpp"
#include "support/simd.hpp"

namespace halma::eval {

// A Network for one variant, in the integers that the search computes with.
struct Quantised {
  // 1 in a unit, and one move in a linear weight.
  static constexpr int kUnit = 181;  // so that its square fits in 16 bits
  static constexpr int kLinearUnit = 256;

  // The units that are computed at a time.
  static constexpr int kBlockSize = 32;
  struct alignas(64) Block {
    std::array<std::int16_t, kBlockSize> units;
  };

  // Weights that come and go with a piece are stored as this, less the weight. One subtraction without sign, which
  // stops at zero, then both adds a weight and clamps the unit.
  static constexpr int kFlip = 1 << 15;

  // A square as one seat sees it.
  struct Spot {
    std::uint16_t place;
    std::uint8_t x;
    std::uint8_t y;
    std::uint32_t cell;
    std::array<int, 2> linear;  // by kind
  };
  // One more square, out of all sight and without weights, where the pieces are that are not on the board.
  static constexpr int kNowhere = kSquareSlots;
  static constexpr Point kNowherePoint{Features::kSpan + Window::kReach, Features::kSpan + Window::kReach};
  static constexpr int kFarthest = Window::place(kNowherePoint);
  static constexpr int kWindowSide = 2 * Window::kReach + 1;

  Quantised(const Rules& rules, const Network& network);

  bool counts_moves;
  Simd simd;
  int output_unit = 0;  // one move in an output weight; a power of two
  // In blocks.
  int width;
  int channels;
  std::vector<std::array<Spot, kNowhere + 1>> spots;  // [seat][square]
  std::array<std::vector<Block>, 2> board;            // [kind][cell][block], flipped
  std::vector<Block> board_bias;                      // [block]
  std::array<std::vector<Block>, 2> board_output;     // [moves_next][block]
  // For each place in the window, and then for all outside it: what an own piece there adds and what another's adds,
  // both flipped, and what the viewer adds to an own piece there.
  std::vector<Block> neighbours;  // [place][3][block]
  // By the viewer's place less the other's, from the middle of the array: where those three start, in 8 bytes.
  std::array<std::uint16_t, 2 * kFarthest + 1> neighbour_at;
  // What the other seats' pieces in one rank of the window add together.
  std::vector<Block> rank_sums;                    // [rank][a bit for each file][block]
  std::vector<Block> piece_bias;                   // [cell][block]
  std::array<std::vector<Block>, 2> piece_output;  // [moves_next][cell][block]
  std::array<int, 2> output_bias;                  // [moves_next]
};

}  // namespace halma::eval
