#pragma once

#include "eval/value.hpp"
#include "halma/rules.hpp"

namespace halma {

// Near the end the expectation turns on a few hundredths of a move, which is less than a search can vouch for.
inline constexpr int kLeastMarkedLoss = eval::kMove / 2;

inline int count_sides(const Rules& rules) { return rules.players() / (rules.options().teams ? 2 : 1); }

}  // namespace halma
