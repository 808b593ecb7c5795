// What a table's header and bytes mean.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "halma/table.hpp"
#include "table/block_file.hpp"

namespace halma {

inline constexpr FileKind kTableFile{"HALMATBL", 1, "table"};

// Why no table can hold this variant, whatever its size; nothing if one can.
std::optional<std::string> obstacle_to_solving(const Options& options);
// Without the options that change no verdict.
Options essential_options(Options options);
Variant essential_variant(const Rules& rules);

// All the positions that share one verdict.
struct Layer {
  Verdict verdict;
  std::uint64_t positions = 0;
};

// A position's byte is 0 for a draw, and otherwise 1 + the index of its layer. Only layers that occur take a code,
// which matters because under win=filled a move can lose at once, so the result does not follow from the distance.
inline constexpr std::size_t kMaxLayers = 255;

struct Legend {
  // Nothing if the fields make no sense.
  static std::optional<Legend> from_fields(std::span<const std::uint64_t> fields);
  Words fields() const;

  // Both armies have arrived. The seat that moved last has won, but the counts call it already won by the mover.
  std::uint64_t both_arrived = 0;
  std::vector<Layer> layers;  // by distance
};

}  // namespace halma
