#include "train/close_play.hpp"

#include <algorithm>
#include <memory>

#include "search/eval/learned.hpp"
#include "search/move_picker.hpp"
#include "search/value.hpp"
#include "support/random.hpp"
#include "support/tune.hpp"

namespace halma::train {
namespace {

using search::kMove;

constexpr int kSureWin = 3 * kMove;
// Endless play fades to a draw, and a near win is better than a far one.
TUNE(kFade, 985);
TUNE(kLongestGame, 50);
TUNE(kStrayPercent, 25);
TUNE(kCloseLambda, 50);

struct Step {
  Position position;
  float expected;  // the mover's lead after the best move
  bool followed;
};

std::vector<Step> play_game(const Rules& rules, search::Evaluator& evaluator, Random& random) {
  std::vector<Step> steps;
  steps.reserve(kLongestGame);
  for (Position position(rules); !position.is_over() && std::ssize(steps) < kLongestGame;) {
    search::MovePicker picker(position, evaluator, 0);
    picker.open_stage(nullptr, true);
    const search::MovePicker::Pick best = picker.next().value_or(search::MovePicker::Pick{});
    search::MovePicker::Pick pick = best;
    if (random.below(100) < kStrayPercent) {
      for (int skip = 1 + random.below(1 + random.below(picker.rated())); skip > 0; --skip)
        pick = picker.next().value_or(pick);
    }
    steps.push_back({position, static_cast<float>(std::clamp(best.lead, -kSureWin, kSureWin)) / kMove,
                     pick.move == best.move});
    position.play(pick.move);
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
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      const float lambda = kCloseLambda / 100.0F;
      lead = kFade / 1000.0F * (step->followed ? (1 - lambda) * step->expected - lambda * lead : step->expected);
      // The mover's lead is half a move for the turn, plus the rival's estimate, less its own.
      const float share = (lead - 0.5F) / 2;
      const Position& position = step->position;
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
