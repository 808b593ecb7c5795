#include "table/format.hpp"

namespace halma {

std::optional<std::string> obstacle_to_solving(const Options& options) {
  if (options.players == 1) return "a verdict takes two players; halma transfer solves the puzzle for one";
  if (options.players > 2) return "with more than two players, perfect play gives a position no single value";
  if (options.equal_moves)
    return "under equal_moves only one seat has a last reply, and a table gives both seats the same verdicts";
  if (options.count_at_limit)
    return "under count_at_limit a verdict would depend on the move number as well as on the position";
  if (options.vacate != 0) return "under vacate a verdict would depend on the move number as well as on the position";
  if (options.homes != 0)
    return "a table turns the board half round to exchange the seats, and these homes do not face each other; "
           "halma prove takes single positions";
  return {};
}

Options essential_options(Options options) {
  const Options usual;
  options.first = usual.first;
  options.max_moves = usual.max_moves;
  options.play_on = usual.play_on;  // of two players, the first to arrive leaves nothing to play on for
  return options;
}

Variant essential_variant(const Rules& rules) { return {rules.variant().preset, essential_options(rules.options())}; }

std::optional<Legend> Legend::from_fields(std::span<const std::uint64_t> fields) {
  if (fields.size() % 3 != 1 || fields.size() / 3 > kMaxLayers) return {};
  Legend legend{.both_arrived = fields[0], .layers = {}};
  for (std::size_t i = 1; i < fields.size(); i += 3) {
    if (fields[i] > 1 || fields[i + 1] > kMaxLayers) return {};
    const Verdict verdict{fields[i] == 1 ? Result::kWin : Result::kLoss, static_cast<int>(fields[i + 1])};
    legend.layers.push_back({verdict, fields[i + 2]});
  }
  return legend;
}

Words Legend::fields() const {
  Words words{both_arrived};
  for (const auto& [verdict, positions] : layers) {
    words.push_back(verdict.result == Result::kWin ? 1 : 0);
    words.push_back(static_cast<std::uint64_t>(verdict.plies));
    words.push_back(positions);
  }
  return words;
}

}  // namespace halma
