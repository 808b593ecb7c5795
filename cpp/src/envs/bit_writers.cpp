#include "envs/bit_writers.hpp"

#include <algorithm>

#ifdef HALMA_X86_64
#include <immintrin.h>
#endif

namespace halma {
namespace {

void choose(std::span<BitChoice> choices, std::size_t place, int input_bit) {
  BitChoice& choice = choices[place / BitChoice::kWidth];
  choice.byte[place % BitChoice::kWidth] = static_cast<std::uint8_t>(input_bit / 8);
  choice.bit[place % BitChoice::kWidth] = static_cast<std::uint8_t>(1 << input_bit % 8);
}

}  // namespace

BoardWriter::BoardWriter(Seat seat, std::span<const Square> squares, std::span<const std::uint16_t> cells,
                         std::size_t size)
    : size_(size), choices_((size_ + BitChoice::kWidth - 1) / BitChoice::kWidth) {
  // The input is the armies of A and B, and then the empty squares.
  for (std::size_t number = 0; number < squares.size(); ++number)
    for (std::size_t plane = 0; const int set : {seat, seat ^ 1, 2})
      choose(choices_, cells[number] + plane++, set * kSquareSlots + squares[number]);
}

MaskWriter::MaskWriter(std::span<const Square> order)
    : length_(static_cast<int>(order.size())), avx2_(use_avx2() && length_ >= kWidth), avx512_(use_avx512()) {
  for (int place = 0; place < length_; ++place) {
    place_of_[order[place]] = static_cast<std::uint8_t>(place);
    choose(choices_, place, order[place]);
  }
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

void stream_with_avx2(void* target, const void* source, std::size_t lines) {
  for (std::size_t half = 0; half < 2 * lines; ++half)
    _mm256_stream_si256(static_cast<__m256i*>(target) + half,
                        _mm256_loadu_si256(static_cast<const __m256i*>(source) + half));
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

HALMA_BEGIN_AVX512_VBMI2

namespace halma {
namespace {

// GCC 12 warns of the undefined operand inside the plain forms of some intrinsics, so they get a full mask.
constexpr __mmask64 kAllBytes = ~__mmask64{0};

HALMA_INLINE __m512i twice_wide(const Planes& set) {
  return _mm512_maskz_broadcast_i64x4(0xFF, _mm256_loadu_si256(reinterpret_cast<const __m256i*>(set.bits.data())));
}

HALMA_INLINE __m512i flags_of(__m512i bytes, __m512i bits) {
  return _mm512_min_epu8(_mm512_and_si512(bytes, bits), _mm512_set1_epi8(1));
}

HALMA_INLINE __mmask64 last_block_of(std::size_t size) { return kAllBytes >> (0 - size) % BitChoice::kWidth; }

template <std::size_t... kBlock>
void write_rows(const BitChoice* choices, std::size_t length, std::span<const Planes> sets, bool* rows) {
  // NOLINTBEGIN(modernize-avoid-c-arrays): std::array's members are built without AVX-512
  const __m512i bytes[] = {_mm512_load_si512(choices[kBlock].byte.data())...};
  const __m512i bits[] = {_mm512_load_si512(choices[kBlock].bit.data())...};
  // NOLINTEND(modernize-avoid-c-arrays)
  const __mmask64 last = last_block_of(length);
  for (const Planes& set : sets) {
    const __m512i input = twice_wide(set);
    (_mm512_mask_storeu_epi8(rows + kBlock * BitChoice::kWidth, kBlock + 1 < sizeof...(kBlock) ? kAllBytes : last,
                             flags_of(_mm512_maskz_permutexvar_epi8(kAllBytes, bytes[kBlock], input), bits[kBlock])),
     ...);
    rows += length;
  }
}

void stream_with_avx512(void* target, const void* source, std::size_t lines) {
  for (std::size_t line = 0; line < lines; ++line)
    _mm512_stream_si512(static_cast<__m512i*>(target) + line,
                        _mm512_loadu_si512(static_cast<const __m512i*>(source) + line));
}

void write_two_armies(std::span<const BitChoice> choices, std::size_t size, const Position& position,
                      std::int8_t* out) {
  const __m512i armies = _mm512_loadu_si512(position.armies().data());
  const __m512i empty = _mm512_xor_si512(twice_wide(position.occupied()), _mm512_set1_epi8(-1));
  for (const BitChoice& choice : choices) {
    const __m512i bytes = _mm512_permutex2var_epi8(armies, _mm512_load_si512(choice.byte.data()), empty);
    const __m512i flags = flags_of(bytes, _mm512_load_si512(choice.bit.data()));
    if (&choice == &choices.back()) {
      _mm512_mask_storeu_epi8(out, last_block_of(size), flags);
    } else {
      _mm512_storeu_si512(out, flags);
      out += BitChoice::kWidth;
    }
  }
}

}  // namespace
}  // namespace halma

HALMA_END_AVX512

#endif

namespace halma {

void MaskWriter::write(std::span<const Planes> sets, bool* rows) const {
#ifdef HALMA_X86_64
  if (avx512_) {
    static constexpr std::array kWriters{write_rows<0>, write_rows<0, 1>, write_rows<0, 1, 2>, write_rows<0, 1, 2, 3>};
    kWriters[(length_ - 1) / BitChoice::kWidth](choices_.data(), length_, sets, rows);
    return;
  }
  if (avx2_) {
    write_with_avx2(sets, rows);
    return;
  }
#endif
  write_portably(sets, rows);
}

StreamLines best_stream_lines() {
#ifdef HALMA_X86_64
  if (use_avx2()) return use_avx512() ? stream_with_avx512 : stream_with_avx2;
#endif
  return nullptr;
}

void finish_streaming() {
#ifdef HALMA_X86_64
  _mm_sfence();
#endif
}

void BoardWriter::write([[maybe_unused]] const Position& position, [[maybe_unused]] std::int8_t* observation) const {
#ifdef HALMA_X86_64
  write_two_armies(choices_, size_, position, observation);
#endif
}

}  // namespace halma
