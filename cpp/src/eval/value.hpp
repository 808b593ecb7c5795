#pragma once

#include <algorithm>

namespace halma::eval {

// Values are leads, in hundredths of a move.
inline constexpr int kMove = 100;
inline constexpr int kLargestLead = 25000;
inline constexpr int kInfinite = 32001;
inline constexpr int kMaxPly = 200;

constexpr int clamped(int lead) { return std::clamp(lead, -kLargestLead, kLargestLead); }

}  // namespace halma::eval
