#include <algorithm>
#include <atomic>
#include <limits>

#include "envs/slot.hpp"
#include "eval/value.hpp"
#include "support/random.hpp"
#include "support/range.hpp"
#include "support/workers.hpp"

namespace halma {
namespace {

constexpr int kHashMb = 4;

}  // namespace

void Batch::search(int level, const SearchRequest& request, std::span<const bool> where, const BatchAdvice& advice) {
  require_range("level", level, 1, kMaxLevel);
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
      if (!is_chosen(where, index) || slot.episode.outcome()) continue;
      own.seed = scramble(scramble(request.seed.value_or(0)) + index);
      engine.reset();
      const Line best = engine.search(game_of(slot), own).lines.front();
      advice.actions[index] = encoding_.action(slot.episode.position(), best.pv.front());
      advice.leads[index] = static_cast<float>(best.score.lead) / eval::kMove;
      advice.expectations[index] = static_cast<float>(best.score.expectation);
    }
  };
  Workers(threads, stop, work).wait(request.poll);
}

}  // namespace halma
