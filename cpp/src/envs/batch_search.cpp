#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

#include "envs/slot.hpp"
#include "eval/value.hpp"
#include "halma/playout.hpp"
#include "support/range.hpp"
#include "support/workers.hpp"

namespace halma {
namespace {

constexpr int kHashMb = 4;
constexpr int kLinesDrawnFrom = 8;
constexpr int kVariedMoves = 3;
constexpr double kOpeningTemperature = 0.3;

// The weaker levels have noise of their own.
double default_temperature(int level, const Position& position) {
  return level == kMaxLevel && position.move_number() <= kVariedMoves ? kOpeningTemperature : 0;
}

// A proved result is not gambled with. A weaker level's first line need not have the best lead, and what is drawn
// should be about as good as that.
Move drawn_move(const std::vector<Line>& lines, double temperature, std::uint64_t seed) {
  constexpr int kSteps = 1 << 20;
  const Line& best = lines.front();
  Move drawn = best.pv.front();
  if (temperature == 0 || best.score.plies_to_end) return drawn;
  Random random(seed);
  for (int total = 0; const Line& line : lines) {
    if (line.score.plies_to_end) continue;
    const double gap = 1.0 * std::abs(line.score.lead - best.score.lead) / eval::kMove;
    const auto weight = static_cast<int>(kSteps * std::exp(-gap / temperature));
    total += weight;
    if (random.below(total) < weight) drawn = line.pv.front();
  }
  return drawn;
}

}  // namespace

void Batch::search(int level, const SearchRequest& request, std::span<const bool> where, const BatchAdvice& advice,
                   std::optional<double> temperature) {
  require_range("level", level, 1, kMaxLevel);
  if (!(temperature.value_or(0) >= 0)) throw ArgumentError("temperature has to be at least 0");
  check(where);
  for (const std::size_t size : {advice.actions.size(), advice.leads.size(), advice.expectations.size()})
    require_size("each array of advice", size, slots_.size());
  std::ranges::fill(advice.actions, encoding_.pass());
  for (const auto scores : {advice.leads, advice.expectations})
    std::ranges::fill(scores, std::numeric_limits<float>::quiet_NaN());

  const int threads = std::min(options_.threads, size());
  if (std::exchange(level_of_engines_, level) != level) engines_.clear();
  while (std::ssize(engines_) < threads)
    engines_.push_back(std::make_unique<Engine>(EngineOptions{.hash_mb = kHashMb, .level = level}));

  std::atomic<std::size_t> claimed = 0;
  std::atomic<bool> stop = false;
  const auto work = [&](int thread) {
    Engine& engine = *engines_[thread];
    SearchRequest own;
    own.seconds = request.seconds, own.depth = request.depth, own.nodes = request.nodes, own.stop = &stop;
    for (std::size_t index = 0; !stop && (index = claimed++) < slots_.size();) {
      const Slot& slot = slots_[index];
      if (!is_chosen(where, index) || slot.episode.is_over()) continue;
      const Position& position = slot.episode.position();
      const std::uint64_t seed = seed_of_game(request.seed.value_or(0), index);
      const double heat = temperature.value_or(default_temperature(level, position));
      own.seed = seed, own.lines = heat > 0 ? kLinesDrawnFrom : 1;
      if (options_.aids.forward_only) {
        const MoveList moves = forward_moves(position);
        own.moves.assign(moves.begin(), moves.end());
      }
      engine.reset();
      const std::vector<Line> lines = engine.search(game_of(slot), own).lines;
      const Line& best = lines.front();
      advice.actions[index] = encoding_.action(position, drawn_move(lines, heat, scramble(seed)));
      advice.leads[index] = static_cast<float>(best.score.lead) / eval::kMove;
      advice.expectations[index] = static_cast<float>(best.score.expectation);
    }
  };
  Workers(threads, stop, work).wait(request.poll);
}

}  // namespace halma
