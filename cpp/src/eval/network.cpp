#include "eval/network.hpp"

#include <algorithm>

#include "halma/error.hpp"

namespace halma::eval {
namespace {

int checked_width(int width) {
  if (std::ranges::find(Network::kWidths, width) != Network::kWidths.end()) return width;
  throw ArgumentError("a network has 32, 64, 128, 256 or 512 hidden units, not " + std::to_string(width));
}

int checked_channels(int channels) {
  if (std::ranges::find(Network::kChannelCounts, channels) != Network::kChannelCounts.end()) return channels;
  throw ArgumentError("a network has 32 or 64 channels, not " + std::to_string(channels));
}

std::size_t count_rows(const Scope& scope) {
  const Options& options = scope.options;
  if (scope.is_general) return Features::kSharedRows + Network::kGeneralSize * Network::kGeneralSize;
  const int holes = 6 * options.point() * (options.point() + 1) + 1;
  return Features::kSharedRows + (options.star ? holes : options.width() * options.size);
}

}  // namespace

Network::Network(const Scope& scope, int board_units, int piece_units)
    : Scope(scope),
      width(checked_width(board_units)),
      channels(checked_channels(piece_units)),
      rows(count_rows(scope) * columns()),
      linear(count_rows(scope) * 2),
      neighbours(std::size_t{2} * Window().size() * channels),
      board_bias(width),
      board_output(std::size_t{2} * width),
      output_bias(2) {}

bool Scope::fits(const Options& other) const {
  if (is_general) return options.directions == other.directions;
  if (!counts_moves()) {
    Options same = other;
    same.first = options.first;
    same.max_moves = options.max_moves;
    return same == options;
  }
  return options.has_same_board(other) && options.has_same_camp(other);
}

Network Network::folded(const Features& features) const {
  Network sums = *this;
  const auto count = static_cast<std::size_t>(columns());
  sums.rows.assign(features.cells.size() * count, 0);
  sums.linear.assign(features.cells.size() * 2, 0);
  for (std::size_t cell = 0; cell < features.cells.size(); ++cell) {
    for (const std::size_t row : features.cells[cell].rows) {
      add_scaled({&sums.rows[cell * count], count}, &rows[row * count]);
      add_scaled({&sums.linear[cell * 2], 2}, &linear[row * 2]);
    }
  }
  return sums;
}

}  // namespace halma::eval
