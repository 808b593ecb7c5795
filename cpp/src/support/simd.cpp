#include "support/simd.hpp"

#include <array>
#include <cstdlib>
#include <string>

#include "halma/error.hpp"
#include "support/text.hpp"

#if defined(HALMA_X86_64) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace halma {
namespace {

bool processor_has_avx2() {
#ifndef HALMA_X86_64
  return false;
#elif defined(_MSC_VER)
  std::array<int, 4> registers{};
  __cpuid(registers.data(), 0);
  if (registers[0] < 7) return false;
  __cpuid(registers.data(), 1);
  const bool system_saves_ymm = (registers[2] >> 27 & 1) != 0 && (_xgetbv(0) & 6) == 6;
  __cpuidex(registers.data(), 7, 0);
  constexpr int kBmiAvx2Bmi2 = 1 << 3 | 1 << 5 | 1 << 8;
  return system_saves_ymm && (registers[1] & kBmiAvx2Bmi2) == kBmiAvx2Bmi2;
#else
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
#endif
}

}  // namespace

bool use_avx2() {
  const char* setting = std::getenv("HALMA_SIMD");
  const std::string wanted = text::plain(setting == nullptr ? "" : setting);
  if (wanted == "portable") return false;
  if (!wanted.empty() && wanted != "auto" && wanted != "avx2")
    throw ArgumentError("HALMA_SIMD has to be auto, avx2 or portable, not " + text::quote(wanted));
  static const bool available = processor_has_avx2();
  if (wanted == "avx2" && !available) throw ArgumentError("HALMA_SIMD is avx2, but this processor lacks AVX2");
  return available;
}

}  // namespace halma
