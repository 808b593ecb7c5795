#include "eval/nnue.hpp"

#ifdef HALMA_X86_64

#include <immintrin.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "eval/value.hpp"

HALMA_BEGIN_AVX512

namespace halma::eval {
namespace {

// nnue.cpp says what each operation does.
class Sum {
 public:
  Sum() = default;
  HALMA_INLINE explicit Sum(__m512i parts) : parts_(parts) {}

  HALMA_INLINE void operator+=(Sum other) { parts_ = _mm512_add_epi32(parts_, other.parts_); }
  HALMA_INLINE Sum operator-(Sum other) const { return Sum(_mm512_sub_epi32(parts_, other.parts_)); }
  // The masked forms, because GCC 12 warns of the undefined operand inside the plain ones.
  HALMA_INLINE std::int32_t total() const {
    const __m256i half = _mm256_add_epi32(_mm512_maskz_extracti64x4_epi64(0xF, parts_, 0),
                                          _mm512_maskz_extracti64x4_epi64(0xF, parts_, 1));
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1)));
  }

 private:
  __m512i parts_;
};

class Lanes {
 public:
  Lanes() = default;
  HALMA_INLINE explicit Lanes(const Quantised::Block& block) : units_(_mm512_load_si512(&block)) {}
  HALMA_INLINE void store(Quantised::Block& block) const { _mm512_store_si512(&block, units_); }

  HALMA_INLINE Lanes operator+(Lanes other) const { return Lanes(_mm512_add_epi16(units_, other.units_)); }
  HALMA_INLINE Lanes operator-(Lanes other) const { return Lanes(_mm512_sub_epi16(units_, other.units_)); }

  HALMA_INLINE Sum weighed(const Quantised::Block& weights) const {
    return weigh(_mm512_max_epi16(units_, _mm512_setzero_si512()), weights);
  }
  HALMA_INLINE Sum weighed(const Quantised::Block& less, const Quantised::Block& weights) const {
    return weigh(_mm512_subs_epu16(units_, Lanes(less).units_), weights);
  }

 private:
  HALMA_INLINE explicit Lanes(__m512i units) : units_(units) {}

  HALMA_INLINE static Sum weigh(__m512i units, const Quantised::Block& weights) {
    units = _mm512_min_epi16(units, _mm512_set1_epi16(Quantised::kUnit));
    return Sum(_mm512_madd_epi16(_mm512_mullo_epi16(units, units), Lanes(weights).units_));
  }

  __m512i units_;
};

#include "eval/nnue_body.hpp"

}  // namespace
}  // namespace halma::eval

HALMA_END_AVX512

namespace halma::eval {

std::unique_ptr<Model> make_avx512_nnue(const Quantised& network, int seats) { return make_for_shape(network, seats); }

}  // namespace halma::eval

#endif
