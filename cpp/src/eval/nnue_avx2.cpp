#include "eval/nnue.hpp"

#ifdef HALMA_X86_64

#include <immintrin.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "eval/value.hpp"

HALMA_BEGIN_AVX2

namespace halma::eval {
namespace {

// nnue.cpp says what each operation does.
class Sum {
 public:
  Sum() = default;
  HALMA_INLINE explicit Sum(__m256i parts) : parts_(parts) {}

  HALMA_INLINE void operator+=(Sum other) { parts_ = _mm256_add_epi32(parts_, other.parts_); }
  HALMA_INLINE Sum operator-(Sum other) const { return Sum(_mm256_sub_epi32(parts_, other.parts_)); }
  HALMA_INLINE std::int32_t total() const {
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(parts_), _mm256_extracti128_si256(parts_, 1));
    sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
    return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1)));
  }

 private:
  __m256i parts_;
};

class Lanes {
 public:
  Lanes() = default;
  HALMA_INLINE explicit Lanes(const Quantised::Block& block)
      : low_(_mm256_load_si256(reinterpret_cast<const __m256i*>(&block))),
        high_(_mm256_load_si256(reinterpret_cast<const __m256i*>(&block) + 1)) {}
  HALMA_INLINE void store(Quantised::Block& block) const {
    _mm256_store_si256(reinterpret_cast<__m256i*>(&block), low_);
    _mm256_store_si256(reinterpret_cast<__m256i*>(&block) + 1, high_);
  }

  HALMA_INLINE Lanes operator+(Lanes other) const {
    return {_mm256_add_epi16(low_, other.low_), _mm256_add_epi16(high_, other.high_)};
  }
  HALMA_INLINE Lanes operator-(Lanes other) const {
    return {_mm256_sub_epi16(low_, other.low_), _mm256_sub_epi16(high_, other.high_)};
  }

  HALMA_INLINE Sum weighed(const Quantised::Block& weights) const {
    const __m256i zero = _mm256_setzero_si256();
    return Lanes(_mm256_max_epi16(low_, zero), _mm256_max_epi16(high_, zero)).capped_and_weighed(Lanes(weights));
  }
  HALMA_INLINE Sum weighed(const Quantised::Block& less, const Quantised::Block& weights) const {
    const Lanes taken(less);
    return Lanes(_mm256_subs_epu16(low_, taken.low_), _mm256_subs_epu16(high_, taken.high_))
        .capped_and_weighed(Lanes(weights));
  }

 private:
  HALMA_INLINE Lanes(__m256i low, __m256i high) : low_(low), high_(high) {}

  HALMA_INLINE Sum capped_and_weighed(Lanes weights) const {
    return Sum(_mm256_add_epi32(weigh(low_, weights.low_), weigh(high_, weights.high_)));
  }
  HALMA_INLINE static __m256i weigh(__m256i units, __m256i weights) {
    units = _mm256_min_epi16(units, _mm256_set1_epi16(Quantised::kUnit));
    return _mm256_madd_epi16(_mm256_mullo_epi16(units, units), weights);
  }

  __m256i low_;
  __m256i high_;
};

#include "eval/nnue_body.hpp"

}  // namespace
}  // namespace halma::eval

HALMA_END_AVX2

namespace halma::eval {

std::unique_ptr<Model> make_avx2_nnue(const Quantised& network, int seats) { return make_for_shape(network, seats); }

}  // namespace halma::eval

#endif
