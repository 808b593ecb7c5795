#include <algorithm>
#include <array>
#include <cmath>

#include "eval/value.hpp"
#include "halma/review.hpp"

namespace halma {
namespace {

using eval::kMove;

// Two moves are what it costs to make a move and take it back. Without a limit, one freak would outweigh a whole game.
constexpr int kMostCountedLoss = 2 * kMove;
// Far ahead, most losses are missed chances to hinder a beaten opponent. A move made with this lead counts half.
constexpr double kLeadOfHalfWeight = 5 * kMove;
constexpr double kErrorRateOfHalfAccuracy = 1.0 / 3;

// Each level's error rate with 4, 6 and 8 directions, as bench/test_review.py prints them.
constexpr std::array<std::array<double, kMaxLevel>, 3> kErrorRates{{
    {0.43, 0.39, 0.34, 0.24, 0.14, 0.09, 0.075, 0.055, 0.04, 0.008},
    {0.50, 0.40, 0.35, 0.255, 0.14, 0.09, 0.062, 0.048, 0.036, 0.015},
    {0.43, 0.37, 0.325, 0.27, 0.16, 0.10, 0.066, 0.037, 0.026, 0.016},
}};

int nearest_level(const Rules& rules, double error_rate) {
  const auto& rates = kErrorRates[(rules.options().directions - 4) / 2];
  int level = 1;
  while (level < kMaxLevel && error_rate < std::sqrt(rates[level - 1] * rates[level])) ++level;
  return level;
}

}  // namespace

std::optional<Performance> performance(const Rules& rules, std::span<const ReviewedMove> moves, Seat seat) {
  double lost = 0;
  double counted = 0;
  for (const ReviewedMove& move : moves) {
    if (move.seat != seat) continue;
    const double ahead = std::max(0, move.best.score.lead) / kLeadOfHalfWeight;
    const double weight = 1 / (1 + ahead * ahead);
    lost += weight * std::clamp(move.judgement.loss, 0, kMostCountedLoss) / kMove;
    counted += weight;
  }
  if (counted == 0) return {};
  const double rate = lost / counted;
  return Performance{rate, 100 / (1 + rate / kErrorRateOfHalfAccuracy), nearest_level(rules, rate)};
}

}  // namespace halma
