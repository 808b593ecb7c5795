#include "train/first_network.hpp"

#include <algorithm>

#include "eval/built_in.hpp"
#include "eval/handcrafted.hpp"
#include "eval/value.hpp"
#include "halma/error.hpp"
#include "support/random.hpp"

namespace halma::train {
namespace {

using eval::Features;
using eval::Network;

constexpr int kUsualWidth = 128;
constexpr int kUsualChannels = 32;

float up_to(Random& random, float most) { return most * static_cast<float>(random.below(2001) - 1000) / 1000; }

// The new units have small outputs, so that they hardly change the values at first.
Network widened(const Network& narrow, int width, int channels, Random& random) {
  Network wide(narrow, width, channels);
  if (width < narrow.width || channels < narrow.channels)
    throw ArgumentError("these weights have " + std::to_string(narrow.width) + " board units and " +
                        std::to_string(narrow.channels) + " channels, and cannot be made narrower");
  for (std::size_t row = 0; row < narrow.linear.size() / 2; ++row) {
    const float* from = &narrow.rows[row * narrow.columns()];
    float* to = &wide.rows[row * wide.columns()];
    std::copy_n(from + narrow.bias_column(), narrow.channels, to + wide.bias_column());
    for (const int which : {0, 1}) {
      std::copy_n(from + narrow.board_column(which), narrow.width, to + wide.board_column(which));
      std::copy_n(from + narrow.output_column(which), narrow.channels, to + wide.output_column(which));
      for (int unit = narrow.width; unit < width && row >= Features::kSharedRows; ++unit)
        to[wide.board_column(which) + unit] = up_to(random, 0.1F);
    }
  }
  wide.linear = narrow.linear;
  wide.output_bias = narrow.output_bias;
  for (int unit = 0; unit < width; ++unit) {
    const bool is_new = unit >= narrow.width;
    const float output = up_to(random, 0.02F);
    wide.board_bias[unit] = is_new ? 0.05F : narrow.board_bias[unit];
    for (const int head : {0, 1})
      wide.board_output[head * width + unit] = is_new ? output : narrow.board_output[head * narrow.width + unit];
  }
  for (int channel = 0; channel < channels; ++channel) {
    const bool is_new = channel >= narrow.channels;
    for (std::size_t input = 0; input < wide.neighbours.size() / channels; ++input)
      wide.neighbours[input * channels + channel] =
          is_new ? up_to(random, 0.3F) : narrow.neighbours[input * narrow.channels + channel];
    if (!is_new) continue;
    wide.rows[wide.bias_column() + channel] = 0.1F;
    wide.rows[wide.output_column(0) + channel] = wide.rows[wide.output_column(1) + channel] = up_to(random, 0.02F);
  }
  return wide;
}

// A network that knows only how far each square is from the goal.
Network beginner(const Rules& rules, int width, Random& random) {
  Network network({rules.options()}, width, 0);
  const eval::Handcrafted handcrafted(rules, rules.distances());
  const Geometry& geometry = rules.geometry();
  const std::vector<Square>& squares = geometry.squares();
  for (std::size_t cell = 0; cell < squares.size(); ++cell) {
    const int cost = handcrafted.cost(0, squares[cell]) + (rules.goal(0).has(squares[cell]) ? 0 : eval::kMove / 2);
    network.linear[2 * (Features::kSharedRows + cell)] = static_cast<float>(cost) / eval::kMove;
  }
  for (int unit = 0; unit < width; ++unit) {
    network.board_bias[unit] = 0.05F;
    network.board_output[unit] = network.board_output[width + unit] = up_to(random, 0.2F);
    // Each unit starts by watching one neighbourhood, which learns several times as fast as a view of the whole board.
    const int radius = 1 + unit % 3;
    const float spread = 0.6F - 0.15F * static_cast<float>(radius);
    const Square centre = squares[random.below(static_cast<int>(squares.size()))];
    for (std::size_t cell = 0; cell < squares.size(); ++cell) {
      if (geometry.distance(centre, squares[cell]) > radius) continue;
      const float shared = up_to(random, spread);
      for (const int kind : {0, 1})
        network.rows[(Features::kSharedRows + cell) * network.columns() + network.board_column(kind) + unit] =
            shared + up_to(random, spread / 2);
    }
  }
  return network;
}

// It gives the same values under these rules.
Network cut_down(const Network& general, const Rules& rules) {
  Network network = general;
  network.is_general = false;
  const Features features(rules, general.options);
  const auto cut = [&](Floats& rows, const Floats& all, std::size_t columns) {
    rows.resize(Features::kSharedRows * columns);
    for (const Features::Cell& cell : features.cells) {
      const float* own_row = &all[cell.rows.back() * columns];
      rows.insert(rows.end(), own_row, own_row + columns);
    }
  };
  cut(network.rows, general.rows, general.columns());
  cut(network.linear, general.linear, 2);
  return network;
}

}  // namespace

Network first_network(const Rules& rules, std::string_view weights, std::optional<int> width,
                      std::optional<int> channels, bool general, std::uint64_t seed) {
  const bool is_chosen = !weights.empty();
  Random random(seed);
  Network network = width && !is_chosen
                        ? beginner(rules, *width, random)
                        : Network::read(is_chosen ? weights : eval::built_in_network(rules.options()).bytes);
  if (!network.fits(rules.options())) throw ArgumentError("the weights are for another board than " + rules.text());
  if (general) {
    if (network.options.size != Network::kGeneralSize || network.options.files != 0)
      throw ArgumentError("general weights have to start from a variant on 16x16");
    network.is_general = true;
  } else if (network.is_general) {
    const bool is_close_fight = eval::is_close_fight(rules.options());
    if (is_close_fight && is_chosen) throw ArgumentError("general weights are no start for a board below 7x7");
    network = is_close_fight ? beginner(rules, kUsualWidth, random) : cut_down(network, rules);
  }
  // The engine picks among networks by the variant that they learned last.
  if (!general) network.options = rules.options();
  return widened(network, width.value_or(network.width), channels.value_or(std::max(network.channels, kUsualChannels)),
                 random);
}

}  // namespace halma::train
