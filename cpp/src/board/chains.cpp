#include "board/chains.hpp"

#include <algorithm>
#include <array>

#include "board/movegen.hpp"
#include "halma/notation.hpp"

namespace halma {

std::optional<Hop> find_hop(const Rules& rules, const Planes& occupied, Square from, int direction) {
  const Geometry& geometry = rules.geometry();
  int steps = 1;
  std::optional<Square> over = geometry.toward(from, direction);
  for (; over && !occupied.has(*over) && rules.options().hops != Hops::kShort; ++steps)
    over = geometry.toward(*over, direction);
  if (!over || !occupied.has(*over)) return {};
  std::optional<Square> landing = over;
  for (; steps > 0; --steps) {
    landing = geometry.toward(*landing, direction);
    if (!landing || occupied.has(*landing)) return {};
  }
  return Hop{*over, *landing};
}

std::vector<Square> shortest_chain(const Position& position, Move ends, ChainRules chain_rules) {
  const Mobility& mobility = position.rules().mobility(position.turn());
  Planes visited;
  visited.add(ends.from);
  const Planes others = position.occupied() - visited;
  std::array<Square, kSquareSlots> came_from{};
  std::array<Square, kSquareSlots> queue{ends.from};
  for (std::size_t next = 0, queued = 1; next < queued; ++next) {
    const Square from = queue[next];
    const bool forced = next == 0 && chain_rules.begins_with_forced_hop;
    const Planes hurdles = forced ? position.enemies(position.turn()) : others;
    for (int direction = 0; direction < kDirections; ++direction) {
      const Planes& allowed = (forced ? mobility.forced_hop_from : mobility.hop_from)[direction];
      if (!allowed.has(from) && !chain_rules.allows_backward) continue;
      const auto hop = find_hop(position.rules(), others, from, direction);
      if (!hop || !hurdles.has(hop->over) || visited.has(hop->to)) continue;
      visited.add(hop->to);
      came_from[hop->to] = from;
      queue[queued++] = hop->to;
      if (hop->to != ends.to) continue;
      std::vector<Square> chain;
      chain.reserve(queued);
      chain.push_back(hop->to);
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
