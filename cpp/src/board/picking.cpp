#include "halma/picking.hpp"

#include <algorithm>

#include "board/chains.hpp"
#include "board/movegen.hpp"

namespace halma {
namespace {

// Where the piece from `start` can land in one hop, once it has come to `from`.
Planes landings(const Position& position, Square start, Square from) {
  const Mobility& mobility = position.rules().mobility(position.turn());
  Planes others = position.occupied();
  others.flip(start);
  Planes found;
  for (int direction = 0; direction < kDirections; ++direction) {
    if (!mobility.hop_from[direction].has(from)) continue;
    if (const auto hop = find_hop(position.rules(), others, from, direction)) found.add(hop->to);
  }
  return found;
}

bool leads_to_an_end(const Position& position, Square start, Square from, const Planes& ends, Planes& visited) {
  if (ends.has(from)) return true;
  visited.add(from);
  for (const Square next : landings(position, start, from))
    if (!visited.has(next) && leads_to_an_end(position, start, next, ends, visited)) return true;
  return false;
}

}  // namespace

MoveList moves_from(const Game& game, Square start) {
  MoveList moves = game.legal_moves();
  moves.keep_if([&](Move move) { return move.from == start && !move.is_pass(); });
  return sorted_by_labels(game.rules().geometry(), moves);
}

std::vector<Square> onward_hops(const Game& game, std::span<const Square> chain) {
  if (chain.empty()) return {};
  const Position& position = game.position();
  const Square start = chain.front();
  Planes ends;
  for (const Move move : moves_from(game, start)) ends.add(move.to);
  Planes visited;
  Planes next;
  next.add(start);
  for (const Square square : chain) {
    if (!next.has(square)) return {};
    visited.add(square);
    next = landings(position, start, square);
  }
  std::vector<Square> onward;
  for (const Square square : game.rules().geometry().squares()) {
    if (!next.has(square) || visited.has(square)) continue;
    if (Planes tried = visited; leads_to_an_end(position, start, square, ends, tried)) onward.push_back(square);
  }
  return onward;
}

}  // namespace halma
