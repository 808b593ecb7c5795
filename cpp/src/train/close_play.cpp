#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "train/teacher.hpp"

namespace halma::train {
namespace {

using eval::kMove;

constexpr int kLongestGame = 50;
constexpr int kBlockadePercent = 70;
constexpr int kLatestBlockade = 25;  // in plies

struct Style {
  // What is left of a result with each ply, early and late in a run. While it fades, the loser holds out for as long as
  // it can, and so finds the blockades. But a far win then looks like a draw.
  float early_fade;
  float late_fade;
  float lambda;  // the share of a target that comes from how the game went on, and not from the search
  int stray_percent;
  bool learns_draws;
};
constexpr Style kFighting{0.9F, 1, 0.97F, 35, true};
// Taught to blockade, the engine would stall half of its games on 6×6. There it plays to finish, as on larger boards.
constexpr Style kFinishing{0.995F, 0.995F, 0.9F, 15, false};

struct Step {
  int value;  // the mover's, after the best move
  bool followed;
};

// Each move with the mover's lead after it, the best first.
std::vector<std::pair<int, Move>> rated_moves(const Position& position, eval::Evaluator& evaluator) {
  const MoveList moves = position.legal_moves();
  std::array<int, kMaxMoves> leads;
  search::rate_moves(evaluator, position, moves, leads.data());
  std::vector<std::pair<int, Move>> rated(moves.size());
  for (int i = 0; i < moves.size(); ++i) rated[i] = {leads[i], moves[i]};
  std::ranges::stable_sort(rated, std::greater(), &std::pair<int, Move>::first);
  return rated;
}

// Any move, but more often one of those that look better.
Move stray_move(const Position& position, eval::Evaluator& evaluator, Random& random) {
  const auto rated = rated_moves(position, evaluator);
  const int count = static_cast<int>(rated.size());
  return rated[std::min(1 + random.below(1 + random.below(count)), count - 1)].second;
}

// A move that leaves the pieces that are further than `front` from their goal where they are. A wall of them often
// holds a draw that no short search would find.
Move blockading_move(const Position& position, eval::Evaluator& evaluator, int front) {
  const Distances& distances = evaluator.distances();
  const auto merit = [&, seat = position.turn()](const std::pair<int, Move>& one) {
    return std::pair(distances.to_tip(seat, one.second.from) <= front, one.first - distances.gain(seat, one.second));
  };
  return std::ranges::max(rated_moves(position, evaluator), {}, merit).second;
}

std::vector<Step> play_game(Teacher& teacher, const Style& style, Random& random) {
  Game& game = teacher.game();
  eval::Evaluator& evaluator = teacher.evaluator();
  int blockade_from = kLongestGame;
  int front = Distances::kStep * (game.rules().geometry().size() - 2);  // about the middle of the board
  if (style.learns_draws) {
    if (random.below(100) < kBlockadePercent) blockade_from = 2 + random.below(kLatestBlockade - 1);
    front += Distances::kStep / 2 - random.below(Distances::kStep);
  }
  std::optional<Seat> blockader;
  std::vector<Step> steps;
  while (!game.is_over() && std::ssize(steps) < kLongestGame) {
    const Position& position = game.position();
    const Teacher::Advice best = teacher.advise();
    // Nobody strays during a blockade, so that its result shows whether it holds.
    const bool strays = !blockader && random.below(100) < style.stray_percent;
    Move move = strays ? stray_move(position, evaluator, random) : best.line.front();
    if (!blockader && best.value < 0 && std::ssize(steps) >= blockade_from) blockader = position.turn();
    if (blockader == position.turn() && best.value < 0) move = blockading_move(position, evaluator, front);
    steps.push_back({best.value, move == best.line.front()});
    game.push(move);
  }
  return steps;
}

float target_for(int value) { return result_target(static_cast<double>(value) / kMove); }

}  // namespace

void close_play(Teacher& teacher, Random& random, float share_done, std::vector<Sample>& samples) {
  const Game& game = teacher.game();
  const Style& style = teacher.evaluator().foretells_draws() ? kFighting : kFinishing;
  const float fade = std::lerp(style.early_fade, style.late_fade, std::clamp(4 * share_done - 1, 0.0F, 1.0F));
  const std::vector<Step> steps = play_game(teacher, style, random);
  float lead = style.learns_draws && !game.position().is_over() ? 0 : -target_for(steps.back().value);
  for (int ply = static_cast<int>(steps.size()) - 1; ply >= 0; --ply) {
    const Step& step = steps[ply];
    const float expected = target_for(step.value);
    const float as_played = (1 - style.lambda) * expected - style.lambda * lead;
    // A stray or blockading move counts if it turned out better than the best move was thought to be.
    const bool counts = step.followed || (style.learns_draws && as_played > expected);
    lead = fade * (counts ? as_played : expected);
    // The mover's lead is half a move for the turn, plus the opponent's estimate, less its own.
    const float share = (lead - 0.5F) / 2;
    for (const Seat seat : {0, 1}) {
      const float target = seat == game.position_at(ply).turn() ? -share : share;
      samples.push_back(make_sample(teacher.network(), game, ply, seat, target, step.value));
    }
  }
}

}  // namespace halma::train
