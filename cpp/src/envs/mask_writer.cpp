#include "envs/mask_writer.hpp"

#include <algorithm>

#include "support/simd.hpp"

#ifdef HALMA_X86_64
#include <immintrin.h>
#endif

namespace halma {

MaskWriter::MaskWriter(std::span<const Square> order)
    : length_(static_cast<int>(order.size())), avx2_(use_avx2() && length_ >= kWidth) {
  for (int place = 0; place < length_; ++place) place_of_[order[place]] = static_cast<std::uint8_t>(place);
  if (!avx2_) return;
  constexpr std::uint8_t kNoByte = 0x80;  // for which a shuffle gives zero
  for (int number = 0; Block& block : blocks_) {
    const int start = start_of(number++);
    for (int index = 0; index < kWidth; ++index) {
      const Square square = order[start + index];
      const auto byte = static_cast<std::uint8_t>(square / 8 % 16);
      block.low_byte[index] = square < 128 ? byte : kNoByte;
      block.high_byte[index] = square < 128 ? kNoByte : byte;
      block.bit[index] = static_cast<std::uint8_t>(1 << square % 8);
    }
  }
}

void MaskWriter::write(std::span<const Planes> sets, bool* rows) const {
#ifdef HALMA_X86_64
  if (avx2_) {
    write_with_avx2(sets, rows);
    return;
  }
#endif
  write_portably(sets, rows);
}

void MaskWriter::write_portably(std::span<const Planes> sets, bool* rows) const {
  std::fill_n(rows, sets.size() * length_, false);
  for (const Planes& set : sets) {
    for (const Square square : set) rows[place_of_[square]] = true;
    rows += length_;
  }
}

}  // namespace halma

#ifdef HALMA_X86_64

HALMA_BEGIN_AVX2

namespace halma {
namespace {

HALMA_INLINE __m256i load(const std::uint8_t* bytes) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes));
}

HALMA_INLINE __m256i twice(const std::uint64_t* half) {
  return _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(half)));
}

}  // namespace

void MaskWriter::write_with_avx2(std::span<const Planes> sets, bool* rows) const {
  const std::ptrdiff_t length = length_;
  for (int first = 0; first * kWidth < length; first += kGroup) {
    const Block* const blocks = &blocks_[first];
    std::array<std::ptrdiff_t, kGroup> starts{};
    for (int index = 0; index < kGroup; ++index) starts[index] = start_of(first + index);
    std::ptrdiff_t row = 0;
    for (const Planes& set : sets) {
      const __m256i low = twice(set.bits.data());
      const __m256i high = twice(&set.bits[2]);
      for (int index = 0; index < kGroup; ++index) {
        const Block& block = blocks[index];
        const __m256i bytes = _mm256_or_si256(_mm256_shuffle_epi8(low, load(block.low_byte.data())),
                                              _mm256_shuffle_epi8(high, load(block.high_byte.data())));
        const __m256i flags = _mm256_min_epu8(_mm256_and_si256(bytes, load(block.bit.data())), _mm256_set1_epi8(1));
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(rows + row + starts[index]), flags);
      }
      row += length;
    }
  }
}

}  // namespace halma

HALMA_END_AVX2

#endif
