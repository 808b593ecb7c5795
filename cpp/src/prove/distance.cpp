#include "prove/distance.hpp"

#include <algorithm>

#include "search/mate.hpp"
#include "support/poller.hpp"

namespace halma::prove {

Proved measure(const Game& game, Verdict proved, std::uint64_t nodes, const ProveOptions& options) {
  if (proved.result == Result::kDraw) return {proved};
  constexpr int kHashMb = 16;
  Poller poller(options.poll);
  search::NodeCounter counter([&](std::uint64_t /*nodes*/) {
    const double now = poller.seconds();
    poller.poll_if_due(now);
    return options.seconds && now >= *options.seconds;
  });
  search::TranspositionTable tt(std::min(kHashMb, options.memory_mb));
  tt.new_search(static_cast<double>(nodes));
  const Distances distances(game.rules());
  search::MateSearch mate(game, distances, tt, counter);
  mate.limit_nodes(nodes);

  const Seat winner = proved.result == Result::kWin ? game.position().turn() : 1 - game.position().turn();
  for (int plies = 1; plies < proved.plies; ++plies) {
    if (plies > kMaxDepth) return {proved, false};
    if (mate.wins(winner, plies)) return {{proved.result, plies}};
    if (mate.has_run_out()) return {proved, false};
  }
  return {proved};
}

}  // namespace halma::prove
