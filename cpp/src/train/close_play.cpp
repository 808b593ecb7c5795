#include "train/close_play.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "search/root.hpp"
#include "support/random.hpp"

namespace halma::train {
namespace {

using eval::kMove;

constexpr int kSureWin = 3 * kMove;
constexpr int kLongestGame = 50;
constexpr int kBlockadePercent = 50;
constexpr int kLatestBlockade = 25;  // in plies
constexpr int kDepth = 4;
constexpr int kNodes = 1000;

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

// The engine's own search, with the network that is being trained.
class Player {
 public:
  Player(const Rules& rules, const eval::Network& network) : tables_(std::make_shared<const Rules>(rules), &network) {
    request_.depth = kDepth;
    request_.nodes = kNodes;
  }

  const eval::Tables& tables() const { return tables_; }

  search::RootMove best_move(const Game& game) {
    std::atomic<bool> stop = false;
    search::TimeManager time(request_, stop);
    const search::Job job{game, request_, options_, tables_, memory_, time};
    memory_.tt.new_search(kNodes);
    const auto root = std::make_unique<search::Root>(job, true);
    root->iterate();
    return root->lines().front();
  }

 private:
  eval::Tables tables_;
  EngineOptions options_;
  SearchRequest request_;
  search::Memory memory_{1};
};

// Any move, but more often one of those that look better.
Move stray_move(const Position& position, eval::Evaluator& evaluator, Random& random) {
  search::MovePicker picker(position, evaluator, 0);
  picker.open_stage(nullptr, true);
  Move move{};
  for (int left = 2 + random.below(1 + random.below(picker.rated())); left > 0; --left)
    if (const auto pick = picker.next()) move = pick->move;
  return move;
}

// A move that leaves the pieces that are further than `front` from their goal where they are. A wall of them often
// holds a draw that no short search would find.
Move blockading_move(const Position& position, eval::Evaluator& evaluator, int front) {
  search::MovePicker picker(position, evaluator, 0);
  picker.open_stage(nullptr, true);
  Move best{};
  std::optional<std::pair<bool, int>> top;
  while (const auto pick = picker.next()) {
    const std::pair merit(evaluator.distances().to_tip(position.turn(), pick->move.from) <= front,
                          pick->lead - evaluator.distances().gain(position.turn(), pick->move));
    if (merit > top) top = merit, best = pick->move;
  }
  return best;
}

struct Story {
  std::vector<Step> steps;
  bool drawn = false;
};

Story play_game(Player& player, const Style& style, Random& random) {
  Game game(player.tables().rules);
  eval::Evaluator evaluator(player.tables(), game);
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
    const search::RootMove best = player.best_move(game);
    // Nobody strays during a blockade, so that its result shows whether it holds.
    const bool strays = !blockader && random.below(100) < style.stray_percent;
    Move move = strays ? stray_move(position, evaluator, random) : best.pick.move;
    if (!blockader && best.value < 0 && std::ssize(steps) >= blockade_from) blockader = position.turn();
    if (blockader == position.turn() && best.value < 0) move = blockading_move(position, evaluator, front);
    steps.push_back(
        {position, static_cast<float>(std::clamp(best.value, -kSureWin, kSureWin)) / kMove, move == best.pick.move});
    game.push(move);
  }
  return {std::move(steps), style.learns_draws && !game.position().is_over()};
}

}  // namespace

Experience close_play(const Rules& rules, const eval::Network& network, std::size_t samples, std::uint64_t seed,
                      const Poll& poll) {
  Player player(rules, network);
  const Style& style = rules.geometry().size() < 6 ? kFighting : kFinishing;
  Random random(seed);
  Experience experience;
  int games = 0;
  for (; experience.samples.size() < samples; ++games) {
    const auto [steps, drawn] = play_game(player, style, random);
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
        experience.samples.push_back(make_sample(player.tables().features,
                                                 {seat, position.army(seat), position.occupied(), moves_next},
                                                 moves_next ? -share : share));
      }
    }
    if (poll) poll();
  }
  experience.mean_length = static_cast<double>(experience.samples.size()) / (4.0 * std::max(games, 1));
  return experience;
}

}  // namespace halma::train
