#pragma once

#include <cstdint>

#include "halma/move.hpp"
#include "halma/rules.hpp"
#include "support/simd.hpp"

namespace halma {

// Steps and chains for `pieces`, before lock_goal and leave_first, and without the pass. One source, kernel_body.hpp,
// is built once for each instruction set, and all builds list the moves in the same order.
struct Kernel {
  const char* name;
  // These two write to a MoveList's storage, the moves of one piece together, and return how many they wrote.
  int (*generate)(const Mobility&, const Planes& pieces, const Planes& occupied, Move* out);
  // The chains that begin with a compulsory hop, wherever they end.
  int (*generate_forced)(const Mobility&, const Planes& pieces, const Planes& enemies, const Planes& occupied,
                         Move* out);
  int (*count)(const Mobility&, const Planes& pieces, const Planes& occupied);
  // The moves that `pieces` have after each of another seat's `moves`, summed. Here a pass counts as one.
  std::uint64_t (*count_replies)(const Mobility&, const Planes& pieces, const Planes& occupied, const MoveList& moves);
};

const Kernel& portable_kernel();
#ifdef HALMA_X86_64
const Kernel& avx2_kernel();
#endif

// The fastest that this processor runs, unless HALMA_SIMD says otherwise.
const Kernel& choose_kernel();

}  // namespace halma
