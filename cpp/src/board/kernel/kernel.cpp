#include "board/kernel/kernel.hpp"

namespace halma {

const Kernel& choose_kernel(const Rules& rules) {
  [[maybe_unused]] const bool avx2 = use_avx2();
#ifdef HALMA_X86_64
  if (avx2) return avx2_kernel(rules);
#endif
  return portable_kernel(rules);
}

}  // namespace halma
