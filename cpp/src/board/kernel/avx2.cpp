#include "board/kernel/kernel.hpp"

#ifdef HALMA_X86_64

#include <immintrin.h>

#include <bit>
#include <cstring>
#include <utility>

#include "board/step_table.hpp"

HALMA_BEGIN_AVX2

namespace halma {
namespace {

#include "board/kernel/x86_lanes.hpp"
// These build on it.
#include "board/kernel/body.hpp"
#include "board/kernel/flood_queue.hpp"
#include "board/kernel/replies.hpp"
// These use parts of those.
#include "board/kernel/avx2_lists.hpp"
#include "board/kernel/long_hops.hpp"

}  // namespace
}  // namespace halma

HALMA_END_AVX2

namespace halma {
namespace {

constexpr const char* kName = "avx2";
#include "board/kernel/choice.hpp"

}  // namespace

const Kernel& avx2_kernel(const Rules& rules) { return kernel_for(rules); }

}  // namespace halma

#endif
