#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "support/simd.hpp"

#ifdef HALMA_X86_64
#include <emmintrin.h>
#endif

namespace halma {

// A copy that goes past the caches where it can. It then neither reads its target first, nor evicts anything.
inline void stream(void* target, const void* source, std::size_t size) {
  auto* to = static_cast<std::byte*>(target);
  const auto* from = static_cast<const std::byte*>(source);
#ifdef HALMA_X86_64
  constexpr std::size_t kLine = 64;
  const std::size_t head = std::min(size, (0 - reinterpret_cast<std::uintptr_t>(to)) % kLine);
  std::memcpy(to, from, head);
  for (to += head, from += head, size -= head; size >= kLine; to += kLine, from += kLine, size -= kLine) {
    for (int part = 0; part < 4; ++part)
      _mm_stream_si128(reinterpret_cast<__m128i*>(to) + part,
                       _mm_loadu_si128(reinterpret_cast<const __m128i*>(from) + part));
  }
#endif
  std::memcpy(to, from, size);
}

// Another thread may read what has been streamed only after this.
inline void finish_streaming() {
#ifdef HALMA_X86_64
  _mm_sfence();
#endif
}

}  // namespace halma
