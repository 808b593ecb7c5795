#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "halma/game.hpp"
#include "halma/poll.hpp"

namespace halma {

// A way to take one army to its goal.
struct Transfer {
  std::vector<Move> moves;
  // Proved: no line has fewer moves than this.
  int lower_bound = 0;

  bool optimal() const { return std::cmp_equal(moves.size(), lower_bound); }
  bool operator==(const Transfer&) const = default;
};

enum class TransferMode : std::uint8_t {
  kAuto,     // looks for shorter lines and for a proof, by turns
  kExact,    // gives most of the time to the proof, and ends if that outgrows the memory
  kAnytime,  // only looks for shorter lines
};

inline constexpr int kTransferMegabytesPerThread = 8;

struct TransferOptions {
  TransferMode mode = TransferMode::kAuto;
  double seconds = 60;
  int memory_mb = 1024;
  int threads = 1;
  // With one thread, a seed always gives the same lines in the same order.
  std::uint64_t seed = 0;
  // A line this short ends the search.
  int target = 0;
  // A complete line to improve on.
  std::optional<std::vector<Move>> known{};
  // Called on the caller's thread when the line or the bound has improved.
  std::function<void(const Transfer&)> on_progress{};
  Poll poll{};
};

// The same board and rules for seat A alone, with room under max_moves for any transfer.
Variant solitaire_variant(const Rules& rules);
// Seat A's army alone on the board. Only vacate makes the move number matter, so otherwise it is 1. Throws FenError if
// the seat is out.
Game solitaire(const Position& position);

// The shortest line found from a solitaire position. Throws StateError if there is none or none was found in time,
// MoveError if the known line is illegal or incomplete, and ArgumentError.
Transfer shortest_transfer(const Position& position, const TransferOptions& options = {});

}  // namespace halma
