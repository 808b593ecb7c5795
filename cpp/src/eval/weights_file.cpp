// Weights as bytes: in files, and compiled in.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <tuple>
#include <utility>

#include "eval/built_in.hpp"
#include "eval/network.hpp"
#include "eval/quantised.hpp"
#include "halma/error.hpp"
#include "support/checksum.hpp"

namespace halma::eval {

namespace {

constexpr std::string_view kMagic = "HALMANET";
constexpr int kFormat = 3;  // which differs from 2 only in allowing 64 channels
// An array's numbers are scaled by a power of two, the largest that leaves them 16 bits.
constexpr int kLeastShift = 4;
constexpr int kMostShift = 14;

void put(std::string& bytes, long number) {
  bytes += static_cast<char>(number);
  bytes += static_cast<char>(number >> 8);
}

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (bytes.size() < count) throw FileError("the weights are cut short");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

std::int16_t take_number(std::string_view& bytes) {
  const std::string_view pair = take(bytes, 2);
  return static_cast<std::int16_t>(static_cast<unsigned char>(pair[0]) | static_cast<unsigned char>(pair[1]) << 8);
}

int take_in_range(std::string_view& bytes, int low, int high) {
  const int number = take_number(bytes);
  if (number < low || number > high) throw FileError("the weights are damaged");
  return number;
}

void take_array(std::string_view& bytes, std::span<float> weights, int unit) {
  for (float& weight : weights) weight = static_cast<float>(take_number(bytes)) / static_cast<float>(unit);
}

struct Header {
  int format;
  int width;
  Scope scope;
  int channels = 0;
};

Header take_header(std::string_view& bytes) {
  if (!bytes.starts_with(kMagic)) throw FileError("this is not a file of weights");
  bytes.remove_prefix(kMagic.size());
  const int format = take_number(bytes);
  if (format < 1 || format > kFormat)
    throw FileError("the weights are in format " + std::to_string(format) + ", which takes a newer release of halma");
  const int width = take_number(bytes);
  if (std::ranges::count(Network::kWidths, width) == 0) throw FileError("the weights are damaged");
  Header header{format, width, {Variant::parse(take(bytes, static_cast<std::uint16_t>(take_number(bytes)))).options}};
  if (format == 1) return header;
  header.scope.is_general = take_in_range(bytes, 0, header.scope.options.size == Network::kGeneralSize ? 1 : 0) != 0;
  header.channels = take_number(bytes);
  if (std::ranges::count(Network::kChannelCounts, header.channels) == 0) throw FileError("the weights are damaged");
  return header;
}

// Format 1 has no shared rows and no channels, and its pieces count from an empty board.
void take_format_1(std::string_view& bytes, const Rules& rules, Network& network) {
  const Features features(rules, network.options);
  const std::size_t cells = features.cells.size();
  const auto row = [&](std::size_t cell, int kind) {
    return std::span(network.rows)
        .subspan((Features::kSharedRows + cell) * network.columns() + network.board_column(kind), network.width);
  };
  const auto linear = [&](std::size_t cell, int kind) {
    return &network.linear[2 * (Features::kSharedRows + cell) + kind];
  };
  take_array(bytes, network.board_bias, Quantised::kUnit);
  for (const int kind : {0, 1})
    for (std::size_t cell = 0; cell < cells; ++cell) take_array(bytes, row(cell, kind), Quantised::kUnit);
  for (const int kind : {0, 1})
    for (std::size_t cell = 0; cell < cells; ++cell) take_array(bytes, {linear(cell, kind), 1}, Quantised::kLinearUnit);
  constexpr int kOutputUnit = 64;
  take_array(bytes, network.board_output, kOutputUnit);
  take_array(bytes, network.output_bias, Quantised::kLinearUnit);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    if (!features.cells[cell].in_goal) continue;
    add_scaled(network.board_bias, row(cell, 0).data());
    for (float& bias : network.output_bias) bias += *linear(cell, 0);
  }
}

}  // namespace

std::string Network::write() const {
  const std::string variant = Variant{{}, options}.canonical_text();
  std::string bytes(kMagic);
  for (const int number : {kFormat, width, static_cast<int>(variant.size())}) put(bytes, number);
  bytes += variant;
  for (const int number : {is_general ? 1 : 0, channels}) put(bytes, number);
  for (const Floats* array : arrays(*this)) {
    float largest = 0;
    for (const float weight : *array) largest = std::max(largest, std::abs(weight));
    int shift = kMostShift;
    while (shift > kLeastShift && std::ldexp(largest, shift) > INT16_MAX) --shift;
    put(bytes, shift);
    const float unit = std::ldexp(1.0F, shift);
    for (const float weight : *array) put(bytes, std::lrint(std::clamp<float>(weight * unit, -INT16_MAX, INT16_MAX)));
  }
  return bytes + fnv_checksum(bytes);
}

Network Network::read(std::string_view bytes) {
  std::string_view rest = bytes;
  try {
    const Header header = take_header(rest);
    const Rules rules(Variant{{}, header.scope.options});
    Network network({rules.options(), header.scope.is_general}, header.width, header.channels);
    if (header.format == 1) {
      take_format_1(rest, rules, network);
    } else {
      for (Floats* array : arrays(network)) take_array(rest, *array, 1 << take_in_range(rest, kLeastShift, kMostShift));
    }
    if (rest != fnv_checksum(bytes.substr(0, bytes.size() - rest.size()))) throw FileError("the weights are damaged");
    return network;
  } catch (const VariantError& error) {
    throw FileError(std::string("the weights are damaged: ") + error.what());
  }
}

BuiltIn built_in_network(const Options& options) {
  BuiltIn best;
  std::optional<std::tuple<bool, bool, int>> least;
  for (const BuiltIn& file : built_in_weights()) {
    std::string_view rest = file.bytes;
    const Scope scope = take_header(rest).scope;
    // A network of its own board has never seen other ways to move, and a general one has.
    const bool moves_alike = scope.options.hops == options.hops && scope.options.backward == options.backward;
    if (!scope.fits(options) || !(scope.is_general || moves_alike || options.star)) continue;
    // One that learned under a deadline holds its opponent up, which without a deadline would never end.
    if (scope.options.vacate != 0 && options.vacate == 0) continue;
    // One that has met fewer opponents has not seen pieces come from all their sides.
    const std::tuple unlikeness(scope.is_general, scope.options.players < options.players,
                                std::abs(scope.options.players - options.players));
    if (!least || unlikeness < *least) least = unlikeness, best = file;
  }
  return best;
}

Network network_for(const Rules& rules, const std::optional<Network>& own) {
  if (!own) return Network::read(built_in_network(rules.options()).bytes);
  if (own->fits(rules.options())) return *own;
  throw ArgumentError("the weights are for " + Variant{{}, own->options}.canonical_text() + ", and do not fit " +
                      rules.text());
}

}  // namespace halma::eval
