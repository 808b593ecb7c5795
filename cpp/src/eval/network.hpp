#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "eval/features.hpp"
#include "support/aligned.hpp"

namespace halma::eval {

// On the smallest boards the armies block each other to the very end, so their networks learn the result instead of the
// moves to go.
constexpr bool is_close_fight(const Options& options) {
  return options.players == 2 && options.size < 7 && options.files < 7;
}

// The games that a network is for.
struct Scope {
  // Whether it knows this board and these camps; in a close fight, these very rules. A general one knows all that have
  // its directions.
  bool fits(const Options& other) const;
  bool counts_moves() const { return !is_close_fight(options); }

  Options options;
  bool is_general = false;
};

// A small network that estimates one seat's moves to go. It has two layers of units, side by side. Those of the board
// see all pieces. Each of the seat's own pieces has a few more, its channels, which see the pieces in its window; they
// share their weights, so a ladder is learned once for the whole board. Each unit is clamped to 0..1, squared and
// weighted. docs/data-formats.md gives the file format.
struct Network : Scope {
  static constexpr std::array kWidths{32, 64, 128, 256, 512};
  // Weights of format 1 have none.
  static constexpr std::array kChannelCounts{0, 32, 64};
  // The board whose rows a general network has.
  static constexpr int kGeneralSize = 16;

  // All weights zero. Throws ArgumentError for sizes that are not listed above.
  Network(const Scope& scope, int board_units, int piece_units);
  // Throws FileError.
  static Network read(std::string_view bytes);
  std::string write() const;

  // The same network for one variant alone: a row for each of its cells, and no shared ones.
  Network folded(const Features& features) const;

  // Where the parts of a row start. `kind` is 0 for the seat's own piece and 1 for another's.
  int board_column(int kind) const { return kind * width; }
  int bias_column() const { return 2 * width; }
  int output_column(int moves_next) const { return 2 * width + (1 + moves_next) * channels; }
  int columns() const { return 2 * width + 3 * channels; }

  template <typename Self>
  static auto arrays(Self& self) {
    return std::array{&self.rows,       &self.linear,       &self.neighbours,
                      &self.board_bias, &self.board_output, &self.output_bias};
  }

  int width;
  int channels;
  Floats rows;          // [row][column]
  Floats linear;        // [row][kind]
  Floats neighbours;    // [kind][place in the window][channel]
  Floats board_bias;    // [unit]
  Floats board_output;  // [moves_next][unit]
  Floats output_bias;   // [moves_next]
};

inline void add_scaled(std::span<float> sum, const float* __restrict terms, float factor = 1) {
  float* __restrict to = sum.data();
  for (std::size_t i = 0; i < sum.size(); ++i) to[i] += factor * terms[i];
}

}  // namespace halma::eval
