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
    {0.47, 0.42, 0.37, 0.26, 0.165, 0.105, 0.08, 0.049, 0.031, 0.008},
    {0.52, 0.41, 0.31, 0.24, 0.125, 0.093, 0.061, 0.039, 0.021, 0.007},
    {0.39, 0.29, 0.25, 0.205, 0.13, 0.075, 0.05, 0.027, 0.015, 0.008},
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
