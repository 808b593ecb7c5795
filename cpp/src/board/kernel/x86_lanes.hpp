// `Lanes` for AVX2 and for AVX-512. Included like body.hpp.
#pragma once

// The four planes in one register. portable.cpp says what each operation does.
class Lanes {
 public:
  HALMA_INLINE Lanes() {}  // NOLINT(modernize-use-equals-default)
  HALMA_INLINE explicit Lanes(const Planes& planes)
      : bits_(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(planes.bits.data()))) {}
  HALMA_INLINE explicit Lanes(__m256i bits) : bits_(bits) {}
  HALMA_INLINE __m256i bits() const { return bits_; }
  HALMA_INLINE static Lanes only(Square square) {
    // A shift by more than 63, or by a negative count, gives zero.
    const __m256i counts = _mm256_sub_epi64(_mm256_set1_epi64x(square), _mm256_setr_epi64x(0, 64, 128, 192));
    return Lanes(_mm256_sllv_epi64(_mm256_set1_epi64x(1), counts));
  }
  HALMA_INLINE static Lanes filled(std::uint64_t value) {
    return Lanes(_mm256_set1_epi64x(static_cast<long long>(value)));
  }
  HALMA_INLINE Planes planes() const {
    Planes planes;
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(planes.bits.data()), bits_);
    return planes;
  }

  HALMA_INLINE Lanes operator&(Lanes other) const { return Lanes(_mm256_and_si256(bits_, other.bits_)); }
  HALMA_INLINE Lanes operator|(Lanes other) const { return Lanes(_mm256_or_si256(bits_, other.bits_)); }
  HALMA_INLINE Lanes operator-(Lanes other) const { return Lanes(_mm256_andnot_si256(other.bits_, bits_)); }
  HALMA_INLINE Lanes operator+(Lanes other) const { return Lanes(_mm256_add_epi64(bits_, other.bits_)); }
  HALMA_INLINE bool any() const { return _mm256_testz_si256(bits_, bits_) == 0; }

  template <int k0, int k1 = k0, int k2 = k0, int k3 = k0>
  HALMA_INLINE Lanes shifted_up() const {
    if constexpr (k0 == k1 && k0 == k2) return Lanes(_mm256_slli_epi64(bits_, k0));
    return Lanes(_mm256_sllv_epi64(bits_, _mm256_setr_epi64x(k0, k1, k2, k3)));
  }
  template <int k0, int k1 = k0, int k2 = k0, int k3 = k0>
  HALMA_INLINE Lanes shifted_down() const {
    if constexpr (k0 == k1 && k0 == k2) return Lanes(_mm256_srli_epi64(bits_, k0));
    return Lanes(_mm256_srlv_epi64(bits_, _mm256_setr_epi64x(k0, k1, k2, k3)));
  }
  HALMA_INLINE Lanes swapped_columns() const { return Lanes(_mm256_shuffle_epi32(bits_, 0x4E)); }
  HALMA_INLINE Lanes swapped_rows() const { return Lanes(_mm256_permute2x128_si256(bits_, bits_, 1)); }

  HALMA_INLINE void set(std::size_t lane, std::uint64_t bits) {
    std::memcpy(reinterpret_cast<char*>(&bits_) + 8 * lane, &bits, 8);
  }
  HALMA_INLINE std::uint32_t lanes_with_bit(int bit) const {
    return _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_sll_epi64(bits_, _mm_cvtsi32_si128(63 - bit))));
  }
  HALMA_INLINE Lanes take_lowest() {
    const Lanes before = *this;
    bits_ = _mm256_and_si256(bits_, _mm256_add_epi64(bits_, _mm256_set1_epi64x(-1)));
    return before - *this;
  }
  HALMA_INLINE Lanes without_lanes_holding(Lanes squares) const {
    return *this & Lanes(_mm256_cmpeq_epi64((*this & squares).bits_, _mm256_setzero_si256()));
  }
  template <int kBit>
  HALMA_INLINE Lanes flag_if_any() const {
    return Lanes(_mm256_andnot_si256(_mm256_cmpeq_epi64(bits_, _mm256_setzero_si256()), _mm256_set1_epi64x(1 << kBit)));
  }
  HALMA_INLINE Lanes byte_counts() const {
    const __m256i by_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibble = _mm256_set1_epi8(0x0F);
    const __m256i low = _mm256_shuffle_epi8(by_nibble, _mm256_and_si256(bits_, nibble));
    const __m256i high = _mm256_shuffle_epi8(by_nibble, _mm256_and_si256(_mm256_srli_epi64(bits_, 4), nibble));
    return Lanes(_mm256_add_epi8(low, high));
  }
  HALMA_INLINE Lanes lane_sums() const { return Lanes(_mm256_sad_epu8(bits_, _mm256_setzero_si256())); }

  HALMA_INLINE static std::uint64_t bits_in(std::uint64_t bits) { return _mm_popcnt_u64(bits); }
  HALMA_INLINE static int lowest_index(std::uint64_t bits) { return static_cast<int>(_tzcnt_u64(bits)); }
  HALMA_INLINE static void write_pairs(Move* out, Square from, const std::uint8_t* offsets) {
    const __m128i row = _mm_loadu_si128(reinterpret_cast<const __m128i*>(offsets));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(out), _mm_add_epi8(row, _mm_set1_epi8(static_cast<char>(from))));
  }

 private:
  __m256i bits_;
};
