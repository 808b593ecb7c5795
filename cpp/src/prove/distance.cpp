#include "prove/distance.hpp"

#include <algorithm>
#include <vector>

#include "search/mate.hpp"

namespace halma::prove {

Proved measure(const Game& game, Verdict proved, std::uint64_t nodes, const ProveOptions& options) {
  if (proved.result == Result::kDraw) return {proved};
  constexpr int kHashMb = 16;
  SearchRequest request;
  request.seconds = options.seconds;
  request.poll = options.poll;
  std::atomic<bool> stop = false;
  search::TimeManager time(request, stop);
  search::NodeCounter counter(time, true);
  search::TranspositionTable tt(std::min(kHashMb, options.memory_mb));
  tt.new_search(static_cast<double>(nodes));
  const Distances distances(game.rules());
  search::MateSearch mate(game, distances, tt, counter);
  mate.allow(nodes);

  std::vector<search::RootMove> open;
  for (const Move move : game.legal_moves()) open.push_back({.pick = {move, 0, 0}, .pv = {}});
  const bool wins = proved.result == Result::kWin;
  for (int plies = 1; plies < proved.plies; ++plies) {
    if (plies > kMaxDepth) return {proved, false};
    for (search::RootMove& move : open) wins ? mate.look_for_win(move, plies) : mate.look_for_loss(move, plies);
    const bool any_ends = std::erase_if(open, [](const search::RootMove& move) { return move.is_settled(); }) > 0;
    if (wins ? any_ends : open.empty()) return {{proved.result, plies}};
    if (mate.has_run_out()) return {proved, false};
  }
  return {proved};
}

}  // namespace halma::prove
