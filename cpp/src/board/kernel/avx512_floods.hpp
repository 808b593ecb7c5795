// Floods for AVX-512, two in each register. Included after body.hpp.
#pragma once

// NOLINTBEGIN(modernize-avoid-c-arrays): as in body.hpp

// GCC 12 warns of the undefined operand inside the plain forms of some intrinsics, so they get a full mask.
constexpr __mmask8 kAll = 0xFF;

// Two sets of squares in one register, with the operations of Lanes.
struct Wide {
  HALMA_INLINE static Wide twice(Lanes set) { return {_mm512_maskz_broadcast_i64x4(kAll, set.bits())}; }
  HALMA_INLINE static Wide of(Lanes low, Lanes high) {
    return {_mm512_mask_broadcast_i64x4(twice(low).bits, 0xF0, high.bits())};
  }

  HALMA_INLINE Wide operator&(Wide other) const { return {_mm512_and_si512(bits, other.bits)}; }
  HALMA_INLINE Wide operator|(Wide other) const { return {_mm512_or_si512(bits, other.bits)}; }
  HALMA_INLINE Wide operator-(Wide other) const { return {_mm512_maskz_andnot_epi64(kAll, other.bits, bits)}; }
  HALMA_INLINE __mmask8 lanes_meeting(Wide other) const { return _mm512_test_epi64_mask(bits, other.bits); }
  HALMA_INLINE bool any() const { return lanes_meeting(*this) != 0; }
  HALMA_INLINE bool differs_from(Wide other) const { return _mm512_cmpneq_epi64_mask(bits, other.bits) != 0; }

  template <int k0, int k1 = k0, int k2 = k0, int k3 = k0>
  HALMA_INLINE Wide shifted_up() const {
    if constexpr (k0 == k1 && k0 == k2) return {_mm512_maskz_slli_epi64(kAll, bits, k0)};
    return {_mm512_maskz_sllv_epi64(kAll, bits, _mm512_set4_epi64(k3, k2, k1, k0))};
  }
  template <int k0, int k1 = k0, int k2 = k0, int k3 = k0>
  HALMA_INLINE Wide shifted_down() const {
    if constexpr (k0 == k1 && k0 == k2) return {_mm512_maskz_srli_epi64(kAll, bits, k0)};
    return {_mm512_maskz_srlv_epi64(kAll, bits, _mm512_set4_epi64(k3, k2, k1, k0))};
  }
  HALMA_INLINE Wide swapped_columns() const { return {_mm512_maskz_shuffle_epi32(0xFFFF, bits, _MM_PERM_BADC)}; }
  HALMA_INLINE Wide swapped_rows() const { return {_mm512_maskz_permutex_epi64(kAll, bits, 0x4E)}; }

  __m512i bits;
};

// Routes for two boards. Its gates are the squares where hops land, so that one instruction masks and merges a hop.
template <int... kDirection>
struct WideRoutes {
  HALMA_INLINE void open(const Mobility& mobility, Wide occupied) {
    ((gates[kDirection] = (hopped<kDirection>(Wide::twice(Lanes(mobility.hop_from[kDirection]))) &
                           looking_at<kDirection ^ 4>(occupied)) -
                          occupied),
     ...);
  }
  HALMA_INLINE Wide spread(Wide squares) const { return along<3>(along<2>(along<1>(along<0>(squares)))); }
  template <int kAxis>
  HALMA_INLINE Wide along(Wide squares) const {
    constexpr int kFirstOrBoth = 0xF8;  // a | (b & c)
    const __m512i ahead =
        _mm512_ternarylogic_epi64(squares.bits, hopped<kAxis>(squares).bits, gates[kAxis].bits, kFirstOrBoth);
    return {_mm512_ternarylogic_epi64(ahead, hopped<kAxis ^ 4>(squares).bits, gates[kAxis ^ 4].bits, kFirstOrBoth)};
  }

  Wide gates[kDirections];
};

using AllWideRoutes = WideRoutes<0, 1, 2, 3, 4, 5, 6, 7>;

// As in flood_queue.hpp, but two floods at a time, each with its own board.
class FloodQueue {
 public:
  HALMA_INLINE explicit FloodQueue(const Mobility& mobility) : mobility_(mobility) {}

  HALMA_INLINE void open(Lanes occupied) {
    if (floods_ + kMaxPieces >= kFloods) run();
    board_ = occupied;
  }
  HALMA_INLINE void add(Lanes squares) {
    boards_[floods_] = board_;
    sets_[floods_++] = squares;
  }
  HALMA_INLINE std::int64_t finish() {
    run();
    return total_;
  }

 private:
  static constexpr std::size_t kFloods = 80;

  HALMA_INLINE static Wide pair(const Lanes* sets, std::size_t index) { return {_mm512_load_si512(sets + 2 * index)}; }

  void run() {
    if (floods_ % 2 != 0) add(Lanes(Planes{}));
    const std::size_t pairs = std::exchange(floods_, 0) / 2;
    AllWideRoutes routes[kFloods / 2];
    Wide sets[kFloods / 2];
    for (std::size_t index = 0; index < pairs; ++index) {
      routes[index].open(mobility_, pair(boards_, index));
      sets[index] = routes[index].spread(pair(sets_, index));
    }
    for (std::uint64_t growing = (std::uint64_t{1} << pairs) - 1; growing != 0;) {
      for (std::uint64_t left = std::exchange(growing, 0); left != 0; left &= left - 1) {
        const std::size_t index = _tzcnt_u64(left);
        const Wide before = sets[index];
        const Wide further = sets[index] = routes[index].spread(before);
        growing |= static_cast<std::uint64_t>(further.differs_from(before)) << index;
      }
    }
    __m512i counts = _mm512_setzero_si512();
    for (std::size_t index = 0; index < pairs; ++index)
      counts = _mm512_add_epi64(counts, _mm512_popcnt_epi64(sets[index].bits));
    alignas(64) std::int64_t sums[8];
    _mm512_store_si512(sums, counts);
    for (const std::int64_t sum : sums) total_ += sum;
  }

  alignas(64) Lanes sets_[kFloods];
  alignas(64) Lanes boards_[kFloods];
  Lanes board_;
  const Mobility& mobility_;
  std::size_t floods_ = 0;
  std::int64_t total_ = 0;
};

// NOLINTEND(modernize-avoid-c-arrays)
