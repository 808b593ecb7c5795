#pragma once

#include <algorithm>
#include <cmath>

#include "eval/value.hpp"

// What a lead means on the smallest boards, whose networks foretell the result.
namespace halma::eval {

inline constexpr int kSureWin = 3 * kMove;

// The chance of a win less that of a loss, for a lead in moves. It is an ordered logit (McCullagh, 1980), with the
// draws in a band round zero. So a network need not spend its units on making all wins, or all draws, come out equal.
inline double expected_result(double lead) {
  constexpr double kEdge = 0.75;
  constexpr double kSpread = 0.25;
  const auto chance_to_win = [](double ahead) { return 1 / (1 + std::exp((kEdge - ahead) / kSpread)); };
  return chance_to_win(lead) - chance_to_win(-lead);
}

// Training sets no limit to the lead of a clear win, but a finished game has to be worth more.
constexpr int short_of_sure(int lead) {
  constexpr int kClearWin = 2 * kMove;
  constexpr int kSqueeze = 8;
  const int plain = std::clamp(lead, -kClearWin, kClearWin);
  return std::clamp(plain + (lead - plain) / kSqueeze, 1 - kSureWin, kSureWin - 1);
}

}  // namespace halma::eval
