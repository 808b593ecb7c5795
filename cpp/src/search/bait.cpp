#include "search/bait.hpp"

#include <algorithm>

#include "race/finish.hpp"
#include "search/params.hpp"
#include "support/random.hpp"

namespace halma::search {
namespace {

// The steps and hops by which a piece outside could come to a hole in the seat's goal.
int entrances(const Position& position, Seat seat) {
  const Geometry& geometry = position.rules().geometry();
  const Planes& goal = position.rules().goal(seat);
  int total = 0;
  for (const Square hole : goal - position.occupied()) {
    for (int direction = 0; direction < kDirections; ++direction) {
      std::optional<Square> from = geometry.toward(hole, direction);
      if (from && position.occupied().has(*from)) from = geometry.toward(hole, direction, 2);
      if (from && !goal.has(*from) && !position.army(seat).has(*from)) ++total;
    }
  }
  return total;
}

}  // namespace

void offer_bait(const Game& game, std::span<RootMove> moves, NodeCounter& counter) {
  const Position& position = game.position();
  const Rules& rules = position.rules();
  const Seat seat = position.turn();
  const Seat rival = 1 - seat;
  const auto finish = [&](const race::Race& race, const Planes& army, int most_moves) {
    int checks = params::kBaitChecks;
    return race::fastest_finish(race, army, most_moves,
                                [&] { return counter.count(4), --checks < 0 || counter.stopped(); });
  };
  const Planes& army = position.army(seat);
  const race::Result rivals = finish({rules, rival, army, army}, position.army(rival), params::kBaitPieces);
  const int most_held_back = rivals.finished ? static_cast<int>(rivals.moves.size()) - 1 : params::kBaitPieces;

  const race::Race open_board(rules, seat);
  for (RootMove& move : moves) {
    Position child = position;
    child.play(move.pick.move);
    const int held_back = (child.army(seat) - rules.goal(seat)).count();
    if (held_back > most_held_back || !finish(open_board, child.army(seat), held_back).finished) continue;
    move.bias = params::kWayInWorth;
    // Each attempt should differ from the last.
    if (game.occurrences(child) > 0) continue;
    const auto lot = static_cast<int>(scramble(child.key()) % params::kBaitLot);
    const int worth = params::kBaitWorth * held_back - params::kEntranceCost * entrances(child, seat);
    move.bias += std::max(0, worth) + lot;
  }
}

}  // namespace halma::search
