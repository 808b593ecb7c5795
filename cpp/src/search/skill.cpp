#include "search/skill.hpp"

#include <algorithm>
#include <array>

#include "eval/params.hpp"
#include "search/ending.hpp"
#include "support/random.hpp"

namespace halma::search {
namespace {

using namespace params;

constexpr int kLingers = -1;
constexpr int kGetsInTheWay = -2;
constexpr int kRepeats = -3;

// The mover's moves since its army last came nearer to its goal than ever before.
int idle_moves(const Game& game, const Distances& distances) {
  const Seat seat = game.position().turn();
  int idle = 0;
  for (int ply = 0, lost_ground = 0; ply < std::ssize(game.moves()); ++ply) {
    if (game.position_at(ply).turn() != seat) continue;
    lost_ground -= distances.gain(seat, game.moves()[ply]);
    ++idle;
    if (lost_ground < 0) idle = lost_ground = 0;
  }
  return idle;
}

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

int manners(const Game& game, const Distances& distances, const Planes& awaited, Move move) {
  const Position& position = game.position();
  const Position child = after(position, move);
  if (game.occurrences(child) > 0 || result_of(child, position.turn()) == Result::kLoss) return kRepeats;
  const bool advances = distances.gain(position.turn(), move) > 0;
  // A piece that is in the way already may have to step aside before it can leave.
  if (!advances && awaited.has(move.to) && !awaited.has(move.from)) return kGetsInTheWay;
  const bool makes_way = advances && awaited.has(move.from);
  return (position.army(position.turn()) & awaited).any() && !makes_way ? kLingers : 0;
}

}  // namespace

Skill skill_of(int level, const Game& game, const Distances& distances) {
  if (level == kMaxLevel) return {kMaxDepth, 0, true};
  const std::array depths{kLevel1Depth, kLevel2Depth, kLevel3Depth, kLevel4Depth, kLevel5Depth,
                          kLevel6Depth, kLevel7Depth, kLevel8Depth, kLevel9Depth};
  const std::array noises{kLevel1Noise, kLevel2Noise, kLevel3Noise, kLevel4Noise, kLevel5Noise,
                          kLevel6Noise, kLevel7Noise, kLevel8Noise, kLevel9Noise};
  Skill skill{depths[level - 1], noises[level - 1], level >= kFirstLevelWithPlans};
  const Position& position = game.position();
  const int idle = std::min(idle_moves(game, distances), 16);
  const int to_waste = moves_to_waste(position, distances);
  skill.is_stuck = idle >= kIdleMovesWhenStuck;
  skill.noise >>= idle / 2;
  if (to_waste < kHurry || is_short_of_moves(position, distances)) skill.noise = std::min(skill.noise, eval::kMove);
  if ((position.army(position.turn()) - game.rules().goal(position.turn())).count() <= kLastPieces) skill.noise = 0;
  if (to_waste < kTight) skill.depth = std::max(skill.depth, kDepthForHops);
  return skill;
}

void apply_skill(const Skill& skill, std::uint64_t seed, const Game& game, const Distances& distances,
                 std::span<RootMove> moves) {
  const Position& position = game.position();
  const int to_waste = moves_to_waste(position, distances);
  const Planes awaited = to_waste < kHurry && to_waste >= kTight ? game.rules().home(position.turn())
                                                                 : awaited_squares(position, distances);
  Random random(seed ^ position.key() ^ scramble(game.moves().size()));
  for (RootMove& move : moves) {
    move.noise = random.below(skill.noise + 1);
    move.rank.preference = manners(game, distances, awaited, move.move);
  }
}

}  // namespace halma::search
