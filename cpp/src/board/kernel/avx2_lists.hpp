// Kernel::generate for AVX2. It turns sets into lists in vector registers, eight squares of each plane at a time, and
// leaves two stores for each piece. portable.cpp has its plain twin.
#pragma once

// NOLINTBEGIN(modernize-avoid-c-arrays): as in body.hpp

constexpr int kListed = 8;

HALMA_INLINE __m256i bytes_of(int value) { return _mm256_set1_epi8(static_cast<char>(value)); }
HALMA_INLINE void store(void* rows, std::size_t row, __m256i bits) {
  _mm256_store_si256(static_cast<__m256i*>(rows) + row, bits);
}
// Each byte of a lane is its plane times `step`, plus `base`.
HALMA_INLINE __m256i bytes_by_plane(int step, int base) {
  const auto lane = [&](int plane) {
    return std::bit_cast<long long>(0x0101010101010101U * ((plane * step + base) & 0xFF));
  };
  return _mm256_setr_epi64x(lane(0), lane(1), lane(2), lane(3));
}

// Removes four squares from each lane. As a float, a single bit has its number plus 127 for an exponent, so that comes
// out in the square's half of the lane, and 0 in the other.
HALMA_INLINE __m256i take_exponents(Lanes& set) {
  __m256i floats[4];
  for (__m256i& lowest : floats) lowest = _mm256_castps_si256(_mm256_cvtepi32_ps(set.take_lowest().bits()));
  const __m256i even = _mm256_blend_epi16(_mm256_srli_epi32(floats[0], 16), floats[2], 0xAA);
  const __m256i odd = _mm256_blend_epi16(_mm256_srli_epi32(floats[1], 16), floats[3], 0xAA);
  return _mm256_or_si256(_mm256_srli_epi16(_mm256_add_epi16(even, even), 8), _mm256_add_epi16(odd, odd));
}

// The lowest eight squares of each lane, a byte each.
class Listing {
 public:
  // Removes them from the set.
  HALMA_INLINE explicit Listing(Lanes& set) {
    const __m256i first = take_exponents(set);
    const __m256i second = set.any() ? take_exponents(set) : _mm256_setzero_si256();
    const __m256i low = _mm256_blend_epi32(first, _mm256_slli_epi64(second, 32), 0xAA);
    const __m256i high = _mm256_blend_epi32(_mm256_srli_epi64(first, 32), second, 0xAA);
    exponents_ = _mm256_max_epu8(low, _mm256_add_epi8(high, bytes_of(32)));
  }

  HALMA_INLINE __m256i squares() const { return _mm256_add_epi8(exponents_, bytes_by_plane(64, -127)); }
  // All ones where the lane has run out.
  HALMA_INLINE __m256i gaps() const { return _mm256_cmpeq_epi8(exponents_, bytes_of(32)); }

 private:
  __m256i exponents_;
};

// Looks up listed squares in a set. A byte is all ones if the set has its square.
class Probe {
 public:
  HALMA_INLINE explicit Probe(__m256i squares)
      : byte_(_mm256_and_si256(_mm256_srli_epi16(squares, 3), bytes_of(0x0F))),
        bit_(_mm256_shuffle_epi8(Lanes::filled(0x8040201008040201).bits(), _mm256_and_si256(squares, bytes_of(7)))) {}

  HALMA_INLINE __m256i operator()(Lanes set) const {
    return _mm256_cmpeq_epi8(_mm256_and_si256(_mm256_shuffle_epi8(set.bits(), byte_), bit_), bit_);
  }

 private:
  __m256i byte_;
  __m256i bit_;
};

// From eight bytes for each plane to the order of a move list: the first piece of each plane, then the second.
HALMA_INLINE __m256i in_list_order(__m256i bytes) {
  const __m128i across = _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
  return _mm256_shuffle_epi8(_mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7)),
                             _mm256_broadcastsi128_si256(across));
}

// Up to eight pieces of each plane, in the order of the list.
struct alignas(32) ListedPieces {
  std::uint8_t squares[kPlanes * kListed];
  std::uint16_t steps_at[kPlanes * kListed];  // in kStepTable, in 8 bytes
  std::uint8_t chains_at[kPlanes * kListed];  // in Chains
};

// The ends of the chains, by plane for the first piece there that can hop, then for the second. Before those stands an
// empty row.
struct alignas(32) Chains {
  static constexpr int kRows = 1 + kListed;

  std::uint64_t all[kRows * kPlanes];
  std::uint64_t unlisted[kRows * kPlanes];
  std::uint64_t listed[kRows * kPlanes];

  HALMA_INLINE void set(std::size_t row, Lanes ends) {
    store(all, row, ends.bits());
    store(listed, row, Listing(ends).squares());
    store(unlisted, row, ends.bits());
  }
};

template <int... kDirection>
HALMA_INLINE __m256i open_directions(const Mobility& mobility, const Probe& probe, Lanes occupied) {
  // Each mean with all ones or with zero shifts one more bit in from the top.
  __m256i open = _mm256_setzero_si256();
  ((open = _mm256_avg_epu8(open, probe(Lanes(mobility.step_from[kDirection]) - looking_at<kDirection>(occupied)))),
   ...);
  return open;
}

// `hops` is all ones for each piece that can hop.
HALMA_INLINE __m256i places_of_chains(__m256i hops) {
  __m256i place = _mm256_and_si256(hops, bytes_of(kPlanes));
  for (const int bits : {8, 16, 32}) place = _mm256_add_epi8(place, _mm256_slli_epi64(place, bits));
  return _mm256_and_si256(_mm256_add_epi8(place, bytes_by_plane(1, 0)), hops);
}

HALMA_INLINE void find_chains(const AllRoutes& routes, Lanes hoppers, Chains& chains) {
  store(chains.all, 0, _mm256_setzero_si256());
  store(chains.listed, 0, _mm256_setzero_si256());
  Lanes reached[kListed];
  std::size_t rows = 0;
  for (Lanes left = hoppers; left.any();) reached[rows++] = routes.spread(left.take_lowest());
  routes.flood_all(reached, rows);
  for (std::size_t row = 0; row < rows; ++row) chains.set(1 + row, reached[row] - hoppers);
}

HALMA_INLINE void note_steps(ListedPieces& listed, __m256i open) {
  const __m256i planes = _mm256_set1_epi64x(0x0300020001000000);
  for (const int half : {0, 1}) {
    const __m256i words =
        _mm256_cvtepu8_epi16(half == 0 ? _mm256_castsi256_si128(open) : _mm256_extracti128_si256(open, 1));
    store(listed.steps_at, half, _mm256_slli_epi16(_mm256_or_si256(words, planes), 1));
  }
}

HALMA_INLINE Move* write_list(Move* out, std::uint64_t present, const ListedPieces& listed, const Chains& chains) {
  const auto* const step_table = reinterpret_cast<const std::uint64_t*>(&kStepTable);
  for (; present != 0; present &= present - 1) {
    const std::size_t piece = _tzcnt_u64(present);
    const std::size_t steps_at = listed.steps_at[piece];
    const std::size_t at = listed.chains_at[piece];
    const __m128i from = _mm_broadcastb_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(&listed.squares[piece])));
    const __m128i steps = _mm_loadu_si128(reinterpret_cast<const __m128i*>(step_table + steps_at));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(out), _mm_add_epi8(from, steps));
    out += Lanes::bits_in(steps_at % 512);
    const __m128i ends = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(&chains.listed[at]));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(out), _mm_unpacklo_epi8(from, ends));
    const std::uint64_t count = Lanes::bits_in(chains.all[at]);
    if (count > kListed) [[unlikely]]
      write_hops(out + kListed, static_cast<Square>(_mm_cvtsi128_si32(from)), chains.unlisted[at]);
    out += count;
  }
  return out;
}

int generate(const Mobility& mobility, const Planes& pieces, const Planes& occupied, Move* out) {
  const Lanes all(occupied);
  Move* end = out;
  Lanes left(pieces);
  do {
    const Lanes before = left;
    const Listing listing(left);
    const Probe probe(listing.squares());
    ListedPieces listed;
    store(listed.squares, 0, in_list_order(listing.squares()));
    note_steps(listed, in_list_order(open_directions<0, 1, 2, 3, 4, 5, 6, 7>(mobility, probe, all)));
    const auto present = ~static_cast<std::uint32_t>(_mm256_movemask_epi8(in_list_order(listing.gaps())));
    const AllRoutes routes(mobility.hop_from, all, all);
    const Lanes hoppers = routes.able_to_hop(before - left);
    store(listed.chains_at, 0, in_list_order(places_of_chains(probe(hoppers))));
    Chains chains;
    find_chains(routes, hoppers, chains);
    end = write_list(end, present, listed, chains);
  } while (left.any());
  return static_cast<int>(end - out);
}

// NOLINTEND(modernize-avoid-c-arrays)
