#include "eval/quantised.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace halma::eval {
namespace {

using Block = Quantised::Block;

// In whole numbers after the first step, so that no compiler can fuse two roundings into one.
int rounded(float weight, int unit) {
  const int halves = static_cast<int>(weight * static_cast<float>(2 * unit));
  return (halves + (halves < 0 ? -1 : 1)) / 2;
}

// A number that does not fit wraps round, which spoils only an estimate.
void append(std::vector<Block>& blocks, const float* weights, int count, int unit = Quantised::kUnit) {
  for (int block = 0; block < count; ++block)
    for (std::int16_t& weight : blocks.emplace_back().units)
      weight = static_cast<std::int16_t>(rounded(*weights++, unit));
}

// The finest with which neither a weight nor a sum can overflow. It has to be fine, because a channel's rounding error
// is much the same for all pieces. They add up to a false worth of the turn, which misleads the search and training.
int finest_output_unit(const Network& sums, int pieces) {
  float heaviest = 0;
  const auto reach = [&](const float* weights, int count) {
    std::array<float, 2> by_sign{};
    for (const float weight : std::span(weights, count)) {
      by_sign[weight < 0 ? 1 : 0] += std::abs(weight);
      heaviest = std::max(heaviest, std::abs(weight));
    }
    return std::max(by_sign[0], by_sign[1]);
  };
  float board = 0;
  float piece = 0;
  for (const int head : {0, 1}) {
    board = std::max(board, reach(sums.board_output.data() + head * sums.width, sums.width));
    for (std::size_t row = 0; row < sums.rows.size(); row += sums.columns())
      piece = std::max(piece, reach(sums.rows.data() + row + sums.output_column(head), sums.channels));
  }
  // A sum has 2^16 output units, and a weight half as many. The extra moves allow for rounding.
  const int moves =
      std::max(static_cast<int>(board) + pieces * static_cast<int>(piece + 1), 2 * static_cast<int>(heaviest));
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(1, (1 << 16) / (moves + 4)))));
}

void add(Block& sum, const Block& terms, int sign) {
  for (int i = 0; i < Quantised::kBlockSize; ++i)
    sum.units[i] = static_cast<std::int16_t>(sum.units[i] + sign * terms.units[i]);
}

void flip(std::span<Block> blocks) {
  for (Block& block : blocks)
    for (std::int16_t& weight : block.units) weight = static_cast<std::int16_t>(Quantised::kFlip - weight);
}

void add_window(Quantised& to, const Network& sums) {
  const Window window;
  const auto blocks = static_cast<std::size_t>(to.channels);
  for (int index = 0; index < window.size(); ++index)
    for (const int row : {index, window.size() + index, window.size() - 1 - index})
      append(to.neighbours, sums.neighbours.data() + row * sums.channels, to.channels);
  to.neighbours.resize(to.neighbours.size() + 3 * blocks);
  for (int offset = Quantised::kFarthest; std::uint16_t& start : to.neighbour_at) {
    const int index = std::abs(offset) <= Window::kLargestOffset ? window.index(offset) : window.size();
    start = static_cast<std::uint16_t>(index * 3 * blocks * sizeof(Block) / 8);
    --offset;
  }

  constexpr unsigned kPatterns = 1U << Quantised::kWindowSide;
  to.rank_sums.resize(blocks * Quantised::kWindowSide * kPatterns);
  for (int rank = 0; rank < Quantised::kWindowSide; ++rank) {
    Block* const sums_of_rank = to.rank_sums.data() + blocks * rank * kPatterns;
    for (unsigned files = 1; files < kPatterns; ++files) {
      const int index = window.index(Window::place({std::countr_zero(files) - Window::kReach, rank - Window::kReach}));
      for (std::size_t block = 0; block < blocks; ++block) {
        Block& sum = sums_of_rank[files * blocks + block] = sums_of_rank[(files & (files - 1)) * blocks + block];
        add(sum, to.neighbours[(3 * index + 1) * blocks + block], 1);
      }
    }
  }
  for (int index = 0; index <= window.size(); ++index)
    flip(std::span(to.neighbours).subspan(blocks * 3 * index, 2 * blocks));
}

Quantised::Spot spot_at(Point point, std::size_t cell) {
  return {static_cast<std::uint16_t>(Window::place(point)),
          static_cast<std::uint8_t>(point.x),
          static_cast<std::uint8_t>(point.y),
          static_cast<std::uint32_t>(cell),
          {}};
}

}  // namespace

Quantised::Quantised(const Rules& rules, const Network& network)
    : counts_moves(network.counts_moves()),
      simd(best_simd()),
      width(network.width / kBlockSize),
      channels(network.channels / kBlockSize),
      spots(rules.players()) {
  const Features features(rules, network.options);
  const Network sums = network.folded(features);
  output_unit = finest_output_unit(sums, rules.options().pieces);
  append(board_bias, sums.board_bias.data(), width);
  for (const int which : {0, 1}) {
    append(board_output[which], sums.board_output.data() + which * sums.width, width, output_unit);
    output_bias[which] = rounded(sums.output_bias[which], kLinearUnit);
  }
  add_window(*this, sums);
  std::vector<Spot> by_cell;
  for (const Features::Cell& cell : features.cells) {
    const std::size_t index = by_cell.size();
    const float* row = &sums.rows[index * sums.columns()];
    Spot& spot = by_cell.emplace_back(spot_at(cell.point, index));
    append(piece_bias, row + sums.bias_column(), channels);
    for (const int which : {0, 1}) {
      append(board[which], row + sums.board_column(which), width);
      append(piece_output[which], row + sums.output_column(which), channels, output_unit);
      spot.linear[which] = rounded(sums.linear[2 * index + which], kLinearUnit);
    }
    // The pieces count from a full goal, so that all camps end alike.
    if (cell.in_goal) {
      for (int& bias : output_bias) bias -= spot.linear[0];
      for (int block = 0; block < width; ++block) add(board_bias[block], board[0][index * width + block], -1);
    }
  }

  piece_bias.resize(piece_bias.size() + channels);
  for (const int which : {0, 1}) {
    board[which].resize(board[which].size() + width);
    piece_output[which].resize(piece_output[which].size() + channels);
    flip(board[which]);
  }
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    spots[seat].fill(spot_at(kNowherePoint, by_cell.size()));
    for (const Square square : rules.geometry().board()) spots[seat][square] = by_cell[features.cell_of[seat][square]];
  }
}

}  // namespace halma::eval
