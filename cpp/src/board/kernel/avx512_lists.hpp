// Kernel::generate for AVX-512. It floods eight pieces in each register, and one compress instruction lists a piece's
// chains. portable.cpp has its plain twin.
#pragma once

// NOLINTBEGIN(modernize-avoid-c-arrays): as in body.hpp

// What the list needs to know of a piece, but for its chains. It fills one lane.
struct ListedPiece {
  Move to_plane;  // from the piece to the first square of its plane
  std::uint16_t unused;
  std::uint32_t steps_at;  // in kStepTable, in bytes
};

constexpr auto kBitNumbers = [] {
  std::array<std::uint8_t, 64> numbers{};
  for (std::size_t bit = 0; bit < numbers.size(); ++bit) numbers[bit] = static_cast<std::uint8_t>(bit);
  return numbers;
}();

// A ListedPiece for the one piece in each lane.
template <int... kDirection>
HALMA_INLINE __m512i list_pieces(const AllSteps& steps, Wide starts) {
  constexpr std::int64_t kRow = std::int64_t{sizeof(kStepTable.offsets[0][0])} << 32;
  constexpr std::int64_t kPlane = 64 + (64 << 8) + 256 * kRow;
  const __m512i bit = _mm512_popcnt_epi64(_mm512_sub_epi64(starts.bits, _mm512_set1_epi64(1)));
  __m512i listed = _mm512_or_si512(bit, _mm512_set4_epi64(3 * kPlane, 2 * kPlane, kPlane, 0));
  ((listed = _mm512_mask_or_epi64(listed, Wide::twice(steps.able[kDirection]).lanes_meeting(starts), listed,
                                  _mm512_set1_epi64(kRow << kDirection))),
   ...);
  return listed;
}

// It writes up to 32 moves past the end. A MoveList has more room than that for each piece.
HALMA_INLINE Move* write_listed(Move* out, const ListedPiece& piece, std::uint64_t ends) {
  constexpr __mmask64 kEndsOfMoves = 0xAAAAAAAAAAAAAAAA;
  Lanes::write_pairs(out, piece.to_plane.from, reinterpret_cast<const std::uint8_t*>(&kStepTable) + piece.steps_at);
  out += Lanes::bits_in(piece.steps_at % sizeof(kStepTable.offsets[0]));
  const __m512i numbers = _mm512_loadu_si512(&kBitNumbers);
  const __m512i bits = _mm512_maskz_permutexvar_epi8(kEndsOfMoves, _mm512_srli_epi16(numbers, 1),
                                                     _mm512_maskz_compress_epi8(ends, numbers));
  std::int16_t to_plane = 0;
  std::memcpy(&to_plane, &piece.to_plane, sizeof(Move));
  _mm512_storeu_si512(out, _mm512_or_si512(bits, _mm512_set1_epi16(to_plane)));
  const std::uint64_t count = Lanes::bits_in(ends);
  if (count > 32) [[unlikely]]
    write_hops(out, piece.to_plane.from, ends);
  return out + count;
}

// Takes up to 2 * kPairs pieces of each plane from `left`. Their floods stay in registers.
template <std::size_t kPairs>
HALMA_INLINE Move* write_pieces(const Mobility& mobility, Lanes& left, Lanes occupied, Move* out) {
  const Wide all = Wide::twice(occupied);
  AllWideRoutes routes;
  routes.open(mobility, all);
  const AllSteps steps(mobility, left, occupied);
  Wide reached[kPairs];
  __mmask8 present[kPairs];
  ListedPiece pieces[8 * kPairs];
  std::size_t count = 0;
  for (std::size_t pair = 0; pair < kPairs; count += Lanes::bits_in(present[pair++])) {
    const Lanes first = left.take_lowest();
    const Wide starts = Wide::of(first, left.take_lowest());
    reached[pair] = routes.spread(starts);
    present[pair] = starts.lanes_meeting(starts);
    _mm512_storeu_si512(pieces + count,
                        _mm512_maskz_compress_epi64(present[pair], list_pieces<0, 1, 2, 3, 4, 5, 6, 7>(steps, starts)));
  }
  for (Wide fresh = all; fresh.lanes_meeting(fresh) != 0;) {
    fresh = {_mm512_setzero_si512()};
    for (Wide& set : reached) {
      const Wide before = set;
      set = routes.spread(before);
      fresh = fresh | (set - before);
    }
  }
  std::uint64_t ends[8 * kPairs];
  for (std::size_t pair = 0, at = 0; pair < kPairs; at += Lanes::bits_in(present[pair++]))
    _mm512_storeu_si512(ends + at, _mm512_maskz_compress_epi64(present[pair], (reached[pair] - all).bits));
  for (std::size_t piece = 0; piece < count; ++piece) out = write_listed(out, pieces[piece], ends[piece]);
  return out;
}

int generate(const Mobility& mobility, const Planes& pieces, const Planes& occupied, Move* out) {
  Move* end = out;
  for (Lanes left(pieces); left.any();) {
    const __m256i counts = _mm256_popcnt_epi64(left.bits());
    if (_mm256_cmpgt_epi64_mask(counts, _mm256_set1_epi64x(4)) == 0) {
      end = write_pieces<2>(mobility, left, Lanes(occupied), end);
    } else if (_mm256_cmpgt_epi64_mask(counts, _mm256_set1_epi64x(6)) == 0) {
      end = write_pieces<3>(mobility, left, Lanes(occupied), end);
    } else {
      end = write_pieces<4>(mobility, left, Lanes(occupied), end);
    }
  }
  return static_cast<int>(end - out);
}

// NOLINTEND(modernize-avoid-c-arrays)
