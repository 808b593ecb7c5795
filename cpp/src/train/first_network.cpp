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

float up_to(Random& random, float most) { return most * static_cast<float>(random.below(2001) - 1000) / 1000; }

// With small outputs, so that they hardly change the values at first.
Network with_channels(const Network& plain, Random& random) {
  Network network(plain, plain.width, Network::kChannels);
  for (std::size_t row = 0; row < plain.linear.size() / 2; ++row)
    std::copy_n(&plain.rows[row * plain.columns()], plain.columns(), &network.rows[row * network.columns()]);
  for (const auto array : {&Network::linear, &Network::board_bias, &Network::board_output, &Network::output_bias})
    network.*array = plain.*array;
  for (float& weight : network.neighbours) weight = up_to(random, 0.3F);
  for (int channel = 0; channel < network.channels; ++channel) {
    network.rows[network.bias_column() + channel] = 0.1F;
    network.rows[network.output_column(0) + channel] = network.rows[network.output_column(1) + channel] =
        up_to(random, 0.02F);
  }
  return network;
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
  const auto cut = [&](std::vector<float>& rows, const std::vector<float>& all, std::size_t columns) {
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

Network first_network(const Rules& rules, std::string_view weights, std::optional<int> width, bool general,
                      std::uint64_t seed) {
  const bool is_chosen = !weights.empty();
  Random random(seed);
  Network network = width ? beginner(rules, *width, random)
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
  return network.channels == 0 ? with_channels(network, random) : network;
}

}  // namespace halma::train
