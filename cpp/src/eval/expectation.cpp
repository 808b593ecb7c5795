#include "eval/expectation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "eval/close_fight.hpp"
#include "eval/params.hpp"
#include "eval/value.hpp"

namespace halma::eval {
namespace {

constexpr double kSpreadUnit = 1e-4;

// The moves to go of the mover's side, and then of each opponent side.
std::vector<double> moves_to_go(Evaluator& evaluator, const Position& position) {
  const Rules& rules = position.rules();
  const auto of_seat = [&](Seat seat) {
    if (!position.is_playing(seat)) return 0;
    return std::max(0, evaluator.estimator().model().to_go(
                           {seat, position.army(seat), position.occupied(), seat == position.turn()}));
  };
  std::vector<double> sides;
  for (int later = 0; later < (rules.options().teams ? rules.players() / 2 : rules.players()); ++later) {
    const Seat seat = (position.turn() + later) % rules.players();
    if (position.is_playing(seat) || position.is_playing(rules.partner(seat)))
      sides.push_back(static_cast<double>(std::max(of_seat(seat), of_seat(rules.partner(seat)))) / kMove);
  }
  return sides;
}

}  // namespace

double expectation(Evaluator& evaluator, const Position& position, int lead) {
  const double ahead = static_cast<double>(lead) / kMove;
  if (!evaluator.counts_moves()) return (1 + expected_result(ahead)) / 2;
  const std::vector<double> sides = moves_to_go(evaluator, position);
  if (sides.size() == 1) return 1;
  if (sides.size() == 2 && std::abs(lead) <= params::kDrawishLead && evaluator.is_blockade(position)) return 0.5;
  const double spread = kSpreadUnit * (params::kLeastSpread + params::kSpreadPerMoveLeft * std::ranges::min(sides));
  const std::span<const double> opponents = std::span(sides).subspan(1);
  const double own = to_beat(std::accumulate(opponents.begin(), opponents.end(), 0.0), std::ranges::min(opponents),
                             static_cast<int>(opponents.size())) -
                     ahead;
  double odds_against = 0;
  for (const double opponent : opponents) odds_against += std::exp(std::min((own - opponent) / spread, 100.0));
  return 1 / (1 + odds_against);
}

}  // namespace halma::eval
