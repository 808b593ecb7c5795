#include "train/close_play.hpp"

#include <algorithm>
#include <memory>

#include "search/eval/learned.hpp"
#include "search/move_picker.hpp"
#include "search/value.hpp"
#include "support/random.hpp"

namespace halma::train {
namespace {

using search::kMove;

constexpr int kSureWin = 3 * kMove;
// Endless play fades to a draw, and a near win is better than a far one.
constexpr float kFade = 0.995F;
constexpr int kLongestGame = 50;
constexpr int kStrayPercent = 15;
constexpr int kDepth = 4;
constexpr int kBreadth = 3;

struct Step {
  Position position;
  float expected;  // the mover's lead after the best move
  bool followed;
};

// Alpha-beta over the few moves that look best.
search::MovePicker::Pick look_ahead(const Position& position, search::Evaluator& evaluator, int depth, int alpha,
                                    int beta) {
  search::MovePicker picker(position, evaluator, 0);
  picker.open_stage(nullptr, true);
  search::MovePicker::Pick best{{}, -search::kInfinite, 0};
  for (int tried = 0; tried < (depth > 1 ? kBreadth : 1) && best.lead < beta; ++tried) {
    std::optional<search::MovePicker::Pick> pick = picker.next();
    if (!pick) break;
    if (depth > 1 && !search::is_decided(pick->lead)) {
      Position child = position;
      child.play(pick->move);
      pick->lead = -look_ahead(child, evaluator, depth - 1, -beta, -std::max(alpha, best.lead)).lead;
    }
    if (pick->lead > best.lead) best = *pick;
  }
  return best;
}

// Any move, but more often one of those that look better.
Move stray_move(const Position& position, search::Evaluator& evaluator, Random& random) {
  search::MovePicker picker(position, evaluator, 0);
  picker.open_stage(nullptr, true);
  Move move{};
  for (int left = 2 + random.below(1 + random.below(picker.rated())); left > 0; --left)
    if (const auto pick = picker.next()) move = pick->move;
  return move;
}

std::vector<Step> play_game(const Rules& rules, search::Evaluator& evaluator, Random& random) {
  std::vector<Step> steps;
  steps.reserve(kLongestGame);
  for (Position position(rules); !position.is_over() && std::ssize(steps) < kLongestGame;) {
    const auto best = look_ahead(position, evaluator, kDepth, -search::kInfinite, search::kInfinite);
    const Move move = random.below(100) < kStrayPercent ? stray_move(position, evaluator, random) : best.move;
    steps.push_back(
        {position, static_cast<float>(std::clamp(best.lead, -kSureWin, kSureWin)) / kMove, move == best.move});
    position.play(move);
  }
  return steps;
}

}  // namespace

Experience close_play(const Rules& rules, const search::Network& network, std::size_t samples, std::uint64_t seed,
                      const Poll& poll) {
  const search::Terrain terrain(rules);
  const search::InputMap inputs = search::map_inputs(rules);
  search::Evaluator evaluator(terrain,
                              std::make_unique<search::LearnedModel>(network, inputs, rules.kernel_name() == "avx2"));
  Random random(seed);
  Experience experience;
  int games = 0;
  for (; experience.samples.size() < samples; ++games) {
    const std::vector<Step> steps = play_game(rules, evaluator, random);
    float lead = -steps.back().expected;
    for (std::size_t i = steps.size(); i-- > 0;) {
      const Step& step = steps[i];
      lead = kFade * (step.followed ? (1 - kLambda) * step.expected - kLambda * lead : step.expected);
      // The mover's lead is half a move for the turn, plus the rival's estimate, less its own.
      const float share = (lead - 0.5F) / 2;
      const Position& position = step.position;
      for (const Seat seat : {0, 1}) {
        const bool moves_next = seat == position.turn();
        experience.samples.push_back(make_sample(inputs, {seat, position.army(seat), position.occupied(), moves_next},
                                                 moves_next ? -share : share));
      }
    }
    if (poll) poll();
  }
  experience.mean_length = static_cast<double>(experience.samples.size()) / (4.0 * std::max(games, 1));
  return experience;
}

}  // namespace halma::train
