#pragma once

#include <array>

#include "halma/engine.hpp"

namespace halma::search {

// A weaker level looks less far ahead, and misjudges each move by up to `blur` hundredths of a move.
struct Level {
  int depth;
  int blur;
};

inline constexpr std::array<Level, kMaxLevel> kLevels{
    {{1, 260}, {1, 170}, {1, 110}, {1, 70}, {1, 40}, {1, 10}, {3, 5}, {5, 2}, {8, 1}, {kMaxDepth, 0}}};

// Up to here, a level finds the fastest finish only for its last two pieces.
inline constexpr int kLastBlurredLevel = 6;

}  // namespace halma::search
