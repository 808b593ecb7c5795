#include "train/close_play.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "search/eval/learned.hpp"
#include "search/move_picker.hpp"
#include "search/value.hpp"
#include "support/random.hpp"

namespace halma::train {
namespace {

using search::kMove;

constexpr int kSureWin = 3 * kMove;
constexpr int kLongestGame = 50;
constexpr int kBlockadePercent = 50;
constexpr int kLatestBlockade = 25;  // in plies
constexpr int kDepth = 4;
constexpr int kBreadth = 3;

struct Style {
  float fade;    // for each ply, so that a near win is better than a far one
  float lambda;  // the share of a target that comes from how the game went on, and not from the search
  int stray_percent;
  bool learns_draws;
};
constexpr Style kFighting{0.9F, 0.9F, 25, true};
// Taught to blockade, the engine would stall half of its games on 6×6. There it plays to finish, as on larger boards.
constexpr Style kFinishing{0.995F, 0.7F, 15, false};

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

// A move that leaves the pieces behind `last_line` where they are. A wall of them often holds a draw that no short
// search would find.
Move blockading_move(const Position& position, search::Evaluator& evaluator, int last_line) {
  constexpr int kCostOfAdvancing = 10;
  search::MovePicker picker(position, evaluator, 0);
  picker.open_stage(nullptr, true);
  Move best{};
  std::optional<std::pair<bool, int>> top;
  while (const auto pick = picker.next()) {
    const int from = evaluator.terrain().lines_to_go(position.turn(), pick->move.from);
    const int to = evaluator.terrain().lines_to_go(position.turn(), pick->move.to);
    const std::pair merit(from <= last_line, pick->lead - kCostOfAdvancing * (from - to));
    if (merit > top) top = merit, best = pick->move;
  }
  return best;
}

struct Story {
  std::vector<Step> steps;
  bool drawn = false;
};

Story play_game(const Rules& rules, const Style& style, search::Evaluator& evaluator, Random& random) {
  int blockade_from = kLongestGame;
  int last_line = rules.geometry().size() - 2;  // about the middle of the board
  if (style.learns_draws) {
    if (random.below(100) < kBlockadePercent) blockade_from = 2 + random.below(kLatestBlockade - 1);
    last_line += random.below(2);
  }
  std::optional<Seat> blockader;
  std::vector<Step> steps;
  Position position(rules);
  const auto is_repeated = [&] {
    return std::ranges::count(steps, position.key(), [](const Step& step) { return step.position.key(); }) == 2;
  };
  while (!position.is_over() && std::ssize(steps) < kLongestGame && !(style.learns_draws && is_repeated())) {
    const auto best = look_ahead(position, evaluator, kDepth, -search::kInfinite, search::kInfinite);
    // Nobody strays during a blockade, so that its result shows whether it holds.
    const bool strays = !blockader && random.below(100) < style.stray_percent;
    Move move = strays ? stray_move(position, evaluator, random) : best.move;
    if (!blockader && best.lead < 0 && std::ssize(steps) >= blockade_from) blockader = position.turn();
    if (blockader == position.turn() && best.lead < 0) move = blockading_move(position, evaluator, last_line);
    steps.push_back(
        {position, static_cast<float>(std::clamp(best.lead, -kSureWin, kSureWin)) / kMove, move == best.move});
    position.play(move);
  }
  return {std::move(steps), style.learns_draws && !position.is_over()};
}

}  // namespace

Experience close_play(const Rules& rules, const search::Network& network, std::size_t samples, std::uint64_t seed,
                      const Poll& poll) {
  const search::Terrain terrain(rules);
  const search::InputMap inputs = search::map_inputs(rules);
  search::Evaluator evaluator(terrain,
                              std::make_unique<search::LearnedModel>(network, inputs, rules.kernel_name() == "avx2"));
  const Style& style = rules.geometry().size() < 6 ? kFighting : kFinishing;
  Random random(seed);
  Experience experience;
  int games = 0;
  for (; experience.samples.size() < samples; ++games) {
    const auto [steps, drawn] = play_game(rules, style, evaluator, random);
    float lead = drawn ? 0 : -steps.back().expected;
    for (std::size_t i = steps.size(); i-- > 0;) {
      const Step& step = steps[i];
      const float as_played = (1 - style.lambda) * step.expected - style.lambda * lead;
      // A stray or blockading move counts if it turned out better than the best move was thought to be.
      const bool counts = step.followed || (style.learns_draws && as_played > step.expected);
      lead = style.fade * (counts ? as_played : step.expected);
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
