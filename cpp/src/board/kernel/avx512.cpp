#include "board/kernel/kernel.hpp"

#ifdef HALMA_X86_64

#include <immintrin.h>

#include <bit>
#include <cstring>
#include <utility>

#include "board/step_table.hpp"

HALMA_BEGIN_AVX512_VBMI2

namespace halma {
namespace {

#include "board/kernel/x86_lanes.hpp"
// This builds on it.
#include "board/kernel/body.hpp"
// These use parts of those.
#include "board/kernel/avx512_floods.hpp"
#include "board/kernel/avx512_lists.hpp"
#include "board/kernel/replies.hpp"
// And this builds on the floods.
#include "board/kernel/avx512_ends.hpp"

}  // namespace
}  // namespace halma

HALMA_END_AVX512

namespace halma {

// Long hops have no kernels of their own here, since they take the longest to compile.
const Kernel& avx512_kernel(const Rules& rules) {
  static constexpr Kernel kShortHops{"avx512",      generate, generate_forced, reach,
                                     best_landings, count,    count_replies,   find_ends_in_fours};
  return rules.options().hops == Hops::kShort ? kShortHops : avx2_kernel(rules);
}

}  // namespace halma

#endif
