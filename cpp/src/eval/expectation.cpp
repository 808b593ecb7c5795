#include "eval/expectation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "eval/value.hpp"

namespace halma::eval {
namespace {

// bench/expectation.py fits these. A race is a random walk, so its variance grows with the moves that are left.
constexpr double kLeastVariance = 0.05;
constexpr double kVariancePerMove = 0.05;
// The smallest boards' leads foretell the result.
constexpr double kCloseFightSpread = 0.5;
// Under win=all, the share of the leader's edge that is left while the other side still stands in its goal.
constexpr double kEdgeAgainstBlockade = 0.7;

// The moves to go of the mover's side, and then of each rival side.
std::vector<double> moves_to_go(Evaluator& evaluator, const Position& position) {
  const Rules& rules = position.rules();
  const auto of_seat = [&](Seat seat) {
    if (!position.is_playing(seat)) return 0;
    return std::max(0, evaluator.model().to_go({seat, position.army(seat), position.occupied(), seat == position.turn()}));
  };
  std::vector<double> sides;
  for (int later = 0; later < (rules.options().teams ? rules.players() / 2 : rules.players()); ++later) {
    const Seat seat = (position.turn() + later) % rules.players();
    if (position.is_playing(seat) || position.is_playing(rules.partner(seat)))
      sides.push_back(static_cast<double>(std::max(of_seat(seat), of_seat(rules.partner(seat)))) / kMove);
  }
  return sides;
}

double edge_left(Evaluator& evaluator, const Position& position, int lead) {
  const Rules& rules = position.rules();
  if (rules.players() != 2 || rules.options().win != Win::kAll || rules.options().vacate != 0) return 1;
  if (evaluator.is_blockade(position) && std::abs(lead) <= kDrawishLead) return 0;
  const Seat leader = lead > 0 ? position.turn() : 1 - position.turn();
  return (position.army(1 - leader) & rules.goal(leader)).any() ? kEdgeAgainstBlockade : 1;
}

}  // namespace

double expectation(Evaluator& evaluator, const Position& position, int lead) {
  const double ahead = static_cast<double>(lead) / kMove;
  if (!evaluator.counts_moves()) return 1 / (1 + std::exp(-ahead / kCloseFightSpread));
  const std::vector<double> sides = moves_to_go(evaluator, position);
  if (sides.size() == 1) return 1;
  const double spread = std::sqrt(kLeastVariance + kVariancePerMove * std::ranges::min(sides));
  // The lead is over the rivals' mean, and each of them has to be beaten.
  const double mean = std::accumulate(sides.begin() + 1, sides.end(), 0.0) / static_cast<double>(sides.size() - 1);
  double odds_against = 0;
  for (const double rival : std::span(sides).subspan(1))
    odds_against += std::exp(std::min((mean - rival - ahead) / spread, 100.0));
  return 0.5 + edge_left(evaluator, position, lead) * (1 / (1 + odds_against) - 0.5);
}

}  // namespace halma::eval
