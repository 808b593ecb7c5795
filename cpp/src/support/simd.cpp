#include "support/simd.hpp"

#include <array>
#include <cstdlib>
#include <string>

#include "halma/error.hpp"
#include "support/text.hpp"
#include "support/windows.hpp"

#if defined(HALMA_X86_64) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace halma {
namespace {

std::string simd_setting() {
#ifdef _WIN32  // where each C runtime in a process has its own, stale copy of the environment
  std::string value(GetEnvironmentVariableA("HALMA_SIMD", nullptr, 0), '\0');
  value.resize(GetEnvironmentVariableA("HALMA_SIMD", value.data(), static_cast<DWORD>(value.size())));
  return value;
#else
  const char* value = std::getenv("HALMA_SIMD");
  return value == nullptr ? "" : value;
#endif
}

Simd processors_simd() {
#ifndef HALMA_X86_64
  return Simd::kPortable;
#elif defined(_MSC_VER)
  std::array<int, 4> registers{};
  __cpuid(registers.data(), 0);
  if (registers[0] < 7) return Simd::kPortable;
  __cpuid(registers.data(), 1);
  const auto saved_by_system = (registers[2] >> 27 & 1) != 0 ? _xgetbv(0) : 0;
  __cpuidex(registers.data(), 7, 0);
  const auto has = [&](unsigned state, unsigned features) {
    return (saved_by_system & state) == state && (static_cast<unsigned>(registers[1]) & features) == features;
  };
  constexpr unsigned kBmiAvx2Bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
  constexpr unsigned kAvx512FBwVl = 1U << 16 | 1U << 30 | 1U << 31;
  if (!has(0x06, kBmiAvx2Bmi2)) return Simd::kPortable;
  if (!has(0xE6, kAvx512FBwVl)) return Simd::kAvx2;
  constexpr int kVbmiVbmi2Popcnt = 1 << 1 | 1 << 6 | 1 << 14;
  return (registers[2] & kVbmiVbmi2Popcnt) == kVbmiVbmi2Popcnt ? Simd::kVbmi2 : Simd::kAvx512;
#else
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
    return Simd::kPortable;
  if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512vl")) return Simd::kAvx2;
  return __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
                 __builtin_cpu_supports("avx512vpopcntdq")
             ? Simd::kVbmi2
             : Simd::kAvx512;
#endif
}

}  // namespace

Simd best_simd() {
  static const Simd available = processors_simd();
  const std::string wanted = text::plain(simd_setting());
  if (wanted.empty() || wanted == "auto") return available;
  if (wanted == "portable") return Simd::kPortable;
  if (wanted != "avx2" && wanted != "avx512")
    throw ArgumentError("HALMA_SIMD has to be auto, avx512, avx2 or portable, not " + text::quote(wanted));
  const Simd simd = wanted == "avx2" ? Simd::kAvx2 : Simd::kAvx512;
  if (simd > available)
    throw ArgumentError("HALMA_SIMD is " + wanted + ", but this processor lacks " +
                        (simd == Simd::kAvx2 ? "AVX2" : "AVX-512"));
  return simd == Simd::kAvx2 ? simd : available;
}

}  // namespace halma
