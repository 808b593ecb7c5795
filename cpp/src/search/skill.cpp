#include "search/skill.hpp"

#include <algorithm>

#include "support/random.hpp"

namespace halma::search {
namespace {

constexpr int kLingers = -1;
constexpr int kGetsInTheWay = -2;
constexpr int kRepeats = -3;

// With fewer moves than this to waste before a deadline, it moves only the pieces at home.
constexpr int kHurry = 10;
// With fewer still it needs hops and free exits, which have to be prepared.
constexpr int kTight = 4;
constexpr int kDepthForHops = 7;

// The goals, with their doorsteps, that other seats have half filled.
Planes awaited_squares(const Position& position, const Distances& distances) {
  const Rules& rules = position.rules();
  Planes awaited;
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    if (seat == position.turn() || !position.is_playing(seat)) continue;
    const Planes around = distances.around_goal(seat, 1);
    if (2 * (position.army(seat) & around).count() >= rules.options().pieces) awaited = awaited | around;
  }
  return awaited - rules.goal(position.turn());
}

// The moves that the deadline leaves it to waste, if its pieces walk out of home step by step.
int moves_to_waste(const Position& position, const Distances& distances) {
  const Seat seat = position.turn();
  int steps = 0;
  for (const Square square : position.army(seat)) steps += distances.steps_out_of_home(seat, square);
  const int deadline = position.rules().options().vacate;
  return deadline == 0 || steps == 0 ? kMaxMoveNumber : deadline - position.moves_made(seat) - steps;
}

// Whether the move limit leaves it fewer moves than careless play takes.
bool is_short_of_moves(const Position& position, const Distances& distances) {
  const Seat seat = position.turn();
  const int moves_left = position.rules().options().max_moves - position.moves_made(seat);
  return moves_left < kHurry + distances.way_to_go(seat, position.army(seat)) / Distances::kStep;
}

int manners(const Game& game, const Distances& distances, const Planes& awaited, const RootMove& move) {
  const Position& position = game.position();
  if (eval::is_win(move.pick.lead)) return 0;
  Position child = position;
  child.play(move.pick.move);
  if (game.occurrences(child) > 0 || eval::is_loss(move.pick.lead)) return kRepeats;
  const bool advances = distances.gain(position.turn(), move.pick.move) > 0;
  // A piece that is in the way already may have to step aside before it can leave.
  if (!advances && awaited.has(move.pick.move.to) && !awaited.has(move.pick.move.from)) return kGetsInTheWay;
  const bool makes_way = advances && awaited.has(move.pick.move.from);
  return (position.army(position.turn()) & awaited).any() && !makes_way ? kLingers : 0;
}

}  // namespace

int apply_skill(const Skill& skill, std::uint64_t seed, const Game& game, const Distances& distances,
                std::span<RootMove> moves) {
  const Position& position = game.position();
  const Seat seat = position.turn();
  // It takes more care with each move that gets it nowhere, and with a deadline or its last pieces.
  const int stall = std::min(measure_stall(game, distances, seat).moves, 16);
  const bool finishing = (position.army(seat) - game.rules().goal(seat)).count() <= kLastPieces;
  const int to_waste = moves_to_waste(position, distances);
  const bool hurried = to_waste < kHurry;
  const int noise = finishing ? 0
                              : std::min(skill.noise >> (stall / 2),
                                         hurried || is_short_of_moves(position, distances) ? eval::kMove : skill.noise);
  const Planes awaited = hurried && to_waste >= kTight ? game.rules().home(seat) : awaited_squares(position, distances);
  Random random(seed ^ position.key() ^ scramble(game.moves().size()));
  for (RootMove& move : moves) {
    move.bias = random.below(noise + 1);
    move.manners = manners(game, distances, awaited, move);
  }
  return to_waste < kTight ? std::max(skill.depth, kDepthForHops) : skill.depth;
}

}  // namespace halma::search
