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
    {{1, 850}, {1, 480}, {1, 270}, {1, 140}, {1, 45}, {2, 20}, {3, 5}, {5, 2}, {7, 1}, {kMaxDepth, 0}}};

// Up to here, a level finds the fastest finish only for its last two pieces.
inline constexpr int kLastCasualLevel = 6;

}  // namespace halma::search
