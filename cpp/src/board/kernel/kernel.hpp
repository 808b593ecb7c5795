#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "halma/move.hpp"
#include "halma/rules.hpp"
#include "support/simd.hpp"

namespace halma {

// What Kernel::find_ends needs to know of each square, under the caller's own numbers for them.
struct Origins {
  alignas(32) std::array<Planes, kSquareSlots> open_steps;  // on an empty board
  std::array<Square, kSquareSlots> squares{};
};

// One position for Kernel::find_ends.
struct EndsTask {
  const Mobility* mobility;
  const Planes* pieces;
  const Planes* occupied;
  const Origins* origins;
  std::span<const std::uint8_t> order;  // all of `pieces`, as numbers of origins
  Planes* ends;                         // gets, for each of them, the squares on which its moves end
  bool* has_no_move;
};

using Filters = std::array<Planes, 8>;

// Steps and chains for `pieces`, before own_points, lock_goal and leave_first, and without the pass. One source,
// body.hpp and the headers that follow it, is built once for each instruction set, and all builds list the moves
// in the same order.
struct Kernel {
  const char* name;
  // These two write to a MoveList's storage, the moves of one piece together, and return how many they wrote.
  int (*generate)(const Mobility&, const Planes& pieces, const Planes& occupied, Move* out);
  // The chains that begin with a compulsory hop, wherever they end.
  int (*generate_forced)(const Mobility&, const Planes& pieces, const Planes& enemies, const Planes& occupied,
                         Move* out);
  // Where the moves of the piece on one square end.
  Planes (*reach)(const Mobility&, Square from, const Planes& occupied);
  // Ends of chains of up to four pieces, one in each plane. It may miss those beyond four hops. Each filter in
  // turn narrows down a piece's ends, unless it would leave none.
  Planes (*best_landings)(const Mobility&, const Planes& starts, const Planes& occupied, const Filters& filters);
  int (*count)(const Mobility&, const Planes& pieces, const Planes& occupied);
  // The moves that `pieces` have after each of another seat's `moves`, summed. Here a pass counts as one.
  std::uint64_t (*count_replies)(const Mobility&, const Planes& pieces, const Planes& occupied, const MoveList& moves);
  // The tasks are of one variant. Several at once can hide each other's latency.
  void (*find_ends)(std::span<const EndsTask>);
};

const Kernel& portable_kernel(const Rules& rules);
#ifdef HALMA_X86_64
const Kernel& avx2_kernel(const Rules& rules);
const Kernel& avx512_kernel(const Rules& rules);
#endif

// The fastest that this processor runs, unless HALMA_SIMD says otherwise. It reads only the rules' options.
const Kernel& choose_kernel(const Rules& rules);

}  // namespace halma
