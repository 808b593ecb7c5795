#include "eval/quantised.hpp"

#include <algorithm>
#include <limits>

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
  const int most = unit == Quantised::kOutputUnit ? Quantised::kLargestOutput : std::numeric_limits<int>::max();
  for (int block = 0; block < count; ++block)
    for (std::int16_t& weight : blocks.emplace_back().units)
      weight = static_cast<std::int16_t>(std::clamp(rounded(*weights++, unit), -most, most));
}

}  // namespace

Quantised::Quantised(const Rules& rules, const Network& network)
    : counts_moves(network.counts_moves()),
      simd(best_simd()),
      width(network.width / kBlockSize),
      channels(network.channels / kBlockSize) {
  const Features features(rules, network.options);
  const Network sums = network.folded(features);
  cell_of = features.cell_of;
  append(board_bias, sums.board_bias.data(), width);
  for (const int which : {0, 1}) {
    append(board_output[which], sums.board_output.data() + which * sums.width, width, kOutputUnit);
    output_bias[which] = rounded(sums.output_bias[which], kLinearUnit);
  }
  const Window window;
  for (int index = 0; index < window.size(); ++index)
    for (const int row : {index, window.size() + index, window.size() - 1 - index})
      append(neighbours, sums.neighbours.data() + row * sums.channels, channels);
  neighbours.resize(neighbours.size() + 3 * channels);
  for (int offset = Window::kLargestOffset; std::uint16_t& start : neighbour_at)
    start = static_cast<std::uint16_t>(window.index(offset--) * 3 * channels * sizeof(Block) / 8);
  for (std::size_t index = 0; const Features::Cell& cell : features.cells) {
    const float* row = &sums.rows[index * sums.columns()];
    cells.push_back({static_cast<std::uint16_t>(Window::place(cell.point)),
                     static_cast<std::uint8_t>(cell.point.x),
                     static_cast<std::uint8_t>(cell.point.y),
                     {}});
    append(piece_bias, row + sums.bias_column(), channels);
    for (const int which : {0, 1}) {
      append(board[which], row + sums.board_column(which), width);
      append(piece_output[which], row + sums.output_column(which), channels, kOutputUnit);
      cells.back().linear[which] = rounded(sums.linear[2 * index + which], kLinearUnit);
    }
    // The pieces count from a full goal, so that all camps end alike.
    if (cell.in_goal) {
      for (int& bias : output_bias) bias -= cells.back().linear[0];
      for (int block = 0; block < width; ++block) {
        auto& biases = board_bias[block].units;
        std::ranges::transform(biases, board[0][index * width + block].units, biases.begin(),
                               [](int bias, int weight) { return static_cast<std::int16_t>(bias - weight); });
      }
    }
    ++index;
  }
}

}  // namespace halma::eval
