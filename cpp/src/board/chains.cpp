#include "board/chains.hpp"

#include <algorithm>

#include "board/movegen.hpp"
#include "halma/notation.hpp"

namespace halma {

std::vector<Square> shortest_chain(const Position& position, Move ends, ChainRules chain_rules) {
  const Geometry& geometry = position.rules().geometry();
  const Mobility& mobility = position.rules().mobility(position.turn());
  Planes closed = position.occupied();
  std::array<Square, kSquareSlots> came_from{};
  std::vector<Square> queue{ends.from};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Square from = queue[next];
    const bool forced = next == 0 && chain_rules.begins_with_forced_hop;
    const Planes hurdles = forced ? position.enemies(position.turn()) : position.occupied();
    for (int direction = 0; direction < kDirections; ++direction) {
      const Planes& allowed = (forced ? mobility.forced_hop_from : mobility.hop_from)[direction];
      if (!allowed.has(from) && !chain_rules.allows_backward) continue;
      const auto over = geometry.toward(from, direction);
      const auto to = geometry.toward(from, direction, 2);
      if (!over || !to || !hurdles.has(*over) || closed.has(*to)) continue;
      closed.add(*to);
      came_from[*to] = from;
      queue.push_back(*to);
      if (*to != ends.to) continue;
      std::vector<Square> chain{*to};
      while (chain.back() != ends.from) chain.push_back(came_from[chain.back()]);
      std::ranges::reverse(chain);
      return chain;
    }
  }
  return {};
}

bool is_jump_forced(const Position& position) {
  const Seat seat = position.turn();
  return !forced_moves({position.rules(), seat, position.army(seat), position.enemies(seat), position.occupied()})
              .empty();
}

std::vector<Square> path(const Position& position, Move move) {
  if (move.is_pass()) return {};
  if (plane_of(move.from) != plane_of(move.to)) return {move.from, move.to};
  return shortest_chain(position, move, {.begins_with_forced_hop = is_jump_forced(position)});
}

}  // namespace halma
