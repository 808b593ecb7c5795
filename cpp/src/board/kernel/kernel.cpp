#include "board/kernel/kernel.hpp"

namespace halma {

const Kernel& choose_kernel(const Rules& rules) {
  [[maybe_unused]] const Simd simd = best_simd();
#ifdef HALMA_X86_64
  if (simd == Simd::kVbmi2) return avx512_kernel(rules);
  if (simd >= Simd::kAvx2) return avx2_kernel(rules);
#endif
  return portable_kernel(rules);
}

}  // namespace halma
