#include "eval/expectation.hpp"

#include <algorithm>
#include <cmath>

#include "board/distances.hpp"
#include "eval/value.hpp"

namespace halma::eval {

double expectation(const Position& position, int lead) {
  const Rules& rules = position.rules();
  const Seat seat = position.turn();
  const double steps = std::max(0, Distances(rules).way_to_go(seat, position.army(seat))) / double{Distances::kStep};
  const double spread = kMove * std::sqrt(0.02 + 0.004 * steps);
  const int rivals = rules.options().teams ? rules.players() / 2 - 1 : rules.players() - 1;
  return 1 / (1 + rivals * std::exp(std::min(-lead / spread, 50.0)));
}

}  // namespace halma::eval
