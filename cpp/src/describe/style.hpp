// The measures and colours of every picture of a board.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "halma/variant.hpp"

namespace halma::describe {

inline constexpr double kPitch = 40;  // between the centres of neighbours
inline constexpr double kPieceRadius = 0.39 * kPitch;

struct Colour {
  std::uint32_t rgb;

  // With so many percent of the other mixed in.
  constexpr Colour blend(Colour other, std::uint32_t percent) const {
    Colour mixed{0};
    for (const int shift : {0, 8, 16})
      mixed.rgb |= ((rgb >> shift & 255) * (100 - percent) + (other.rgb >> shift & 255) * percent + 50) / 100 << shift;
    return mixed;
  }

  std::string text() const {
    std::string hex = "#";
    for (int shift = 20; shift >= 0; shift -= 4) hex += "0123456789abcdef"[rgb >> shift & 15];
    return hex;
  }
};

inline constexpr Colour kBlack{0x000000}, kWhite{0xffffff}, kPaper{0xfaf6ec}, kInk{0x2b2622}, kFaintInk{0x6b5d45};
inline constexpr Colour kLightSquare{0xf1e6cd}, kDarkSquare{0xe3d3b0}, kHole{0xcdb98f}, kEdge{0xa48d63};
inline constexpr Colour kArrow{0x00694f};

// Orange, blue, yellow, sky, wine and white. They differ in lightness and along the blue-yellow axis, which the common
// kinds of colour blindness keep.
inline constexpr std::array<Colour, kMaxSeats> kSeatColours{
    {{0xe2620e}, {0x145fb0}, {0xf7d93b}, {0x66c6ee}, {0x7d1f45}, {0xfafafa}}};
// For a letter on a piece.
inline constexpr std::array kSeatInks{kWhite, kWhite, kInk, kInk, kWhite, kInk};

// A shade of a seat's colour that shows on a pale ground.
constexpr Colour rim(Colour seat) { return seat.blend(kBlack, 42); }

}  // namespace halma::describe
