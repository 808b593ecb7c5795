#pragma once

#include <cstdint>

#if defined(__x86_64__) || defined(_M_X64)
#define HALMA_X86_64
#endif

// Functions defined between these two may use AVX2. A compiler flag would do the same to every inline function in the
// file's headers, and the linker could then hand those copies to the whole program. So include all headers first.
#define HALMA_PRAGMA(text) _Pragma(#text)
#if defined(HALMA_X86_64) && defined(__clang__)
#define HALMA_BEGIN(features) HALMA_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define HALMA_END_AVX2 _Pragma("clang attribute pop")
#elif defined(HALMA_X86_64) && defined(__GNUC__)
#define HALMA_BEGIN(features) _Pragma("GCC push_options") HALMA_PRAGMA(GCC target(features))
#define HALMA_END_AVX2 _Pragma("GCC pop_options")
#else
#define HALMA_BEGIN(features)
#define HALMA_END_AVX2
#endif
#define HALMA_BEGIN_AVX2 HALMA_BEGIN("avx2,bmi,bmi2,popcnt")
#define HALMA_BEGIN_AVX512 HALMA_BEGIN("avx512bw,avx512vl,bmi,bmi2,popcnt")
#define HALMA_BEGIN_AVX512_VBMI2 HALMA_BEGIN("avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq,bmi,bmi2,popcnt")
#define HALMA_END_AVX512 HALMA_END_AVX2

#ifdef _MSC_VER
#define HALMA_INLINE __forceinline
#define HALMA_UNROLL
#else
#define HALMA_INLINE inline __attribute__((always_inline))
#define HALMA_UNROLL _Pragma("GCC unroll 4")
#endif

namespace halma {

// The last is AVX-512 as Ice Lake, Zen 4 and later processors have it.
enum class Simd : std::uint8_t { kPortable, kAvx2, kAvx512, kVbmi2 };

// The most that this processor has and HALMA_SIMD allows. Throws ArgumentError for an unknown setting.
Simd best_simd();
inline bool use_avx2() { return best_simd() >= Simd::kAvx2; }

}  // namespace halma
