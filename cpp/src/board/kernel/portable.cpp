#include <bit>
#include <cstring>
#include <utility>

#include "board/kernel/kernel.hpp"
#include "board/step_table.hpp"

namespace halma {
namespace {

// Two planes: one SSE2 or NEON register where the compiler has vector types, and two words elsewhere.
#if defined(__GNUC__) && !defined(HALMA_NO_VECTOR_TYPES)
using Pair = std::uint64_t __attribute__((vector_size(16)));
#else
struct Pair {
  std::uint64_t first;
  std::uint64_t second;

  std::uint64_t operator[](int lane) const { return lane == 0 ? first : second; }
  Pair operator&(Pair other) const { return {first & other.first, second & other.second}; }
  Pair operator|(Pair other) const { return {first | other.first, second | other.second}; }
  Pair operator+(Pair other) const { return {first + other.first, second + other.second}; }
  Pair operator-(Pair other) const { return {first - other.first, second - other.second}; }
  Pair operator~() const { return {~first, ~second}; }
  Pair operator<<(Pair counts) const { return {first << counts.first, second << counts.second}; }
  Pair operator>>(Pair counts) const { return {first >> counts.first, second >> counts.second}; }
};
#endif

HALMA_INLINE Pair both(std::uint64_t value) { return Pair{value, value}; }
// SSE2 shifts both lanes by one count, and this keeps two such shifts in registers.
HALMA_INLINE Pair mixed(Pair first, Pair second) { return Pair{first[0], second[1]}; }

// The four planes: those of the even rows, and those of the odd rows.
class Lanes {
 public:
  // Unset, so that an array of them costs nothing to make.
  HALMA_INLINE Lanes() {}  // NOLINT(modernize-use-equals-default)
  HALMA_INLINE explicit Lanes(const Planes& planes)
      : even_{planes.bits[0], planes.bits[1]}, odd_{planes.bits[2], planes.bits[3]} {}
  HALMA_INLINE static Lanes only(Square square) {
    const std::uint64_t bit = std::uint64_t{1} << (square & 63);
    const int plane = plane_of(square);
    return {Pair{plane == 0 ? bit : 0, plane == 1 ? bit : 0}, Pair{plane == 2 ? bit : 0, plane == 3 ? bit : 0}};
  }
  HALMA_INLINE static Lanes filled(std::uint64_t value) { return {both(value), both(value)}; }
  HALMA_INLINE Planes planes() const { return {{even_[0], even_[1], odd_[0], odd_[1]}}; }

  HALMA_INLINE Lanes operator&(Lanes other) const { return {even_ & other.even_, odd_ & other.odd_}; }
  HALMA_INLINE Lanes operator|(Lanes other) const { return {even_ | other.even_, odd_ | other.odd_}; }
  // The difference of sets.
  HALMA_INLINE Lanes operator-(Lanes other) const { return {even_ & ~other.even_, odd_ & ~other.odd_}; }
  // The sum of counts.
  HALMA_INLINE Lanes operator+(Lanes other) const { return {even_ + other.even_, odd_ + other.odd_}; }
  HALMA_INLINE bool any() const {
    const Pair either = even_ | odd_;
    return (either[0] | either[1]) != 0;
  }

  // By one count for all lanes, or one for each.
  template <int k0, int k1 = k0, int k2 = k0, int k3 = k0>
  HALMA_INLINE Lanes shifted_up() const {
    return {mixed(even_ << both(k0), even_ << both(k1)), mixed(odd_ << both(k2), odd_ << both(k3))};
  }
  template <int k0, int k1 = k0, int k2 = k0, int k3 = k0>
  HALMA_INLINE Lanes shifted_down() const {
    return {mixed(even_ >> both(k0), even_ >> both(k1)), mixed(odd_ >> both(k2), odd_ >> both(k3))};
  }
  // Each plane changes places with the one of the other column parity, or row parity.
  HALMA_INLINE Lanes swapped_columns() const { return {Pair{even_[1], even_[0]}, Pair{odd_[1], odd_[0]}}; }
  HALMA_INLINE Lanes swapped_rows() const { return {odd_, even_}; }

  HALMA_INLINE void set(std::size_t lane, std::uint64_t bits) {
    std::memcpy(reinterpret_cast<char*>(this) + lane * sizeof bits, &bits, sizeof bits);
  }
  // A bit for each lane.
  HALMA_INLINE std::uint32_t lanes_with_bit(int bit) const {
    const Pair flags = (even_ >> both(bit) & both(1)) | (odd_ >> both(bit) & both(1)) << both(2);
    return static_cast<std::uint32_t>(flags[0] + 2 * flags[1]);
  }
  // Removes the lowest square of each lane, and returns those.
  HALMA_INLINE Lanes take_lowest() {
    const Lanes before = *this;
    *this = before & Lanes(even_ - both(1), odd_ - both(1));
    return before - *this;
  }
  // Empties the lanes that hold one of these squares.
  HALMA_INLINE Lanes without_lanes_holding(Lanes squares) const {
    const Lanes held = (*this & squares).take_lowest().flag_if_any<0>();
    return *this & Lanes(held.even_ - both(1), held.odd_ - both(1));
  }
  // 1 << kBit in each lane that holds a square. No lane holds more than one.
  template <int kBit>
  HALMA_INLINE Lanes flag_if_any() const {
    return Lanes(both(0) - even_, both(0) - odd_).shifted_down<63>().shifted_up<kBit>();
  }
  // The number of bits in each byte.
  HALMA_INLINE Lanes byte_counts() const {
    const Lanes fours = folded<1>(0x5555555555555555).folded<2>(0x3333333333333333);
    return (fours + fours.shifted_down<4>()) & filled(0x0F0F0F0F0F0F0F0F);
  }
  // The sum of the bytes in each lane.
  HALMA_INLINE Lanes lane_sums() const {
    Lanes sums = folded<8>(0x00FF00FF00FF00FF);
    sums = sums + sums.shifted_down<16>();
    return (sums + sums.shifted_down<32>()) & filled(0xFFFF);
  }

  HALMA_INLINE static std::uint64_t bits_in(std::uint64_t bits) { return count_bits(bits); }
  // Any value will do for no bits.
  HALMA_INLINE static int lowest_index(std::uint64_t bits) { return std::countr_zero(bits | std::uint64_t{1} << 63); }
  // Eight moves: `from` added to each of sixteen bytes.
  HALMA_INLINE static void write_pairs(Move* out, Square from, const std::uint8_t* offsets) {
    std::array<std::uint8_t, 16> bytes{};
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<std::uint8_t>(from + offsets[i]);
    std::memcpy(out, bytes.data(), bytes.size());
  }

 private:
  HALMA_INLINE Lanes(Pair even, Pair odd) : even_(even), odd_(odd) {}
  // Adds neighbouring fields of this width.
  template <int kWidth>
  HALMA_INLINE Lanes folded(std::uint64_t mask) const {
    return (*this & filled(mask)) + (shifted_down<kWidth>() & filled(mask));
  }

  Pair even_;
  Pair odd_;
};

#include "board/kernel/body.hpp"
#include "board/kernel/flood_queue.hpp"
#include "board/kernel/replies.hpp"
// This one uses both of those.
#include "board/kernel/long_hops.hpp"

int generate(const Mobility& mobility, const Planes& pieces, const Planes& occupied, Move* out) {
  const Lanes all(occupied);
  const AllRoutes routes(mobility.hop_from, all, all);
  const AllSteps steps(mobility, Lanes(pieces), all);
  Move* end = out;
  for (Lanes left(pieces); left.any();) {
    const Lanes starts = left.take_lowest();
    end = write_moves(end, starts, steps.open_directions(starts), routes.flood(starts) - starts);
  }
  return static_cast<int>(end - out);
}

constexpr const char* kName = "portable";
#include "board/kernel/choice.hpp"

}  // namespace

const Kernel& portable_kernel(const Rules& rules) { return kernel_for(rules); }

}  // namespace halma
