#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>

namespace halma {

// 64 * plane + bit. The plane is (x mod 2) + 2 * (y mod 2), which a hop never changes.
using Square = std::uint8_t;

inline constexpr int kSquareSlots = 256;
inline constexpr int kPlanes = 4;

constexpr int plane_of(Square square) { return square >> 6; }

constexpr int count_bits(std::uint64_t bits) {
#if defined(__x86_64__) && !defined(__POPCNT__)
  // Without the instruction, std::popcount is a library call.
  bits -= (bits >> 1) & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
  return static_cast<int>((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
#else
  return std::popcount(bits);
#endif
}

// A set of squares, as one bitboard for each parity plane.
struct Planes {
  std::array<std::uint64_t, kPlanes> bits{};

  constexpr bool has(Square square) const { return ((bits[plane_of(square)] >> (square & 63)) & 1) != 0; }
  constexpr void add(Square square) { bits[plane_of(square)] |= std::uint64_t{1} << (square & 63); }
  constexpr void flip(Square square) { bits[plane_of(square)] ^= std::uint64_t{1} << (square & 63); }
  constexpr bool any() const { return (bits[0] | bits[1] | bits[2] | bits[3]) != 0; }
  constexpr int count() const {
    return count_bits(bits[0]) + count_bits(bits[1]) + count_bits(bits[2]) + count_bits(bits[3]);
  }

  constexpr Planes operator&(const Planes& other) const {
    return {{bits[0] & other.bits[0], bits[1] & other.bits[1], bits[2] & other.bits[2], bits[3] & other.bits[3]}};
  }
  constexpr Planes operator|(const Planes& other) const {
    return {{bits[0] | other.bits[0], bits[1] | other.bits[1], bits[2] | other.bits[2], bits[3] | other.bits[3]}};
  }
  constexpr Planes operator-(const Planes& other) const {
    return {{bits[0] & ~other.bits[0], bits[1] & ~other.bits[1], bits[2] & ~other.bits[2], bits[3] & ~other.bits[3]}};
  }
  constexpr bool operator==(const Planes&) const = default;

  class Iterator {
   public:
    constexpr explicit Iterator(const Planes& set) : set_(&set), left_(set.bits[0]) { skip_empty_planes(); }
    constexpr Square operator*() const { return static_cast<Square>(64 * plane_ + std::countr_zero(left_)); }
    constexpr Iterator& operator++() {
      left_ &= left_ - 1;
      skip_empty_planes();
      return *this;
    }
    constexpr bool operator==(std::default_sentinel_t /*end*/) const { return left_ == 0; }

   private:
    constexpr void skip_empty_planes() {
      while (left_ == 0 && plane_ < kPlanes - 1) left_ = set_->bits[++plane_];
    }

    const Planes* set_;
    std::uint64_t left_;
    int plane_ = 0;
  };

  constexpr Iterator begin() const { return Iterator(*this); }
  static constexpr std::default_sentinel_t end() { return {}; }
};

}  // namespace halma
