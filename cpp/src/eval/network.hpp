#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "halma/rules.hpp"

namespace halma::eval {

// A small network that estimates one seat's moves to go, from the board turned so that the seat sits where A does.
// Each piece, the seat's own or another's, adds a row of weights to the hidden units and one weight to the result.
// Each unit is clamped to 0..1, squared and weighted. docs/engine.md gives the file format.
struct Network {
  // In integers: 1 in a hidden unit, and one move in an output weight and in a linear weight.
  static constexpr int kUnit = 181;  // so that the sum over the widest layer fits in 32 bits
  static constexpr int kOutputUnit = 64;
  static constexpr int kLinearUnit = 256;
  static constexpr int kLargestOutputWeight = 127;
  static constexpr std::array kWidths{32, 64, 128, 256, 512};

  // All weights zero. Throws ArgumentError for a width that is not in kWidths.
  Network(const Options& trained_for, int hidden_units);
  // Throws FileError.
  static Network read(std::string_view bytes);
  std::string write() const;

  // Whether it knows this board and these camps; in a close fight, these very rules.
  bool fits(const Options& other) const;

  Options options;
  int width;
  int squares;
  // An input is a square's place in Geometry::squares(), plus `squares` for another seat's piece.
  std::vector<std::int16_t> hidden_bias;  // [unit]
  std::vector<std::int16_t> hidden;       // [input][unit]
  std::vector<std::int16_t> linear;       // [input]
  std::vector<std::int16_t> output;       // [moves_next][unit]
  std::vector<std::int16_t> output_bias;  // [moves_next]
};

// For each seat and square, the network's input for a piece of that seat.
using Features = std::array<std::array<std::uint8_t, kSquareSlots>, kMaxSeats>;
Features map_features(const Rules& rules);

// The compiled-in network that plays these rules best, if any does.
const Network* built_in_network(const Options& options);

}  // namespace halma::eval
