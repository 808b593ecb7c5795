#pragma once

#include <optional>
#include <vector>

#include "halma/position.hpp"

namespace halma {

// Follows the mover's hops one at a time, where the kernel tells only where they end.
struct ChainRules {
  bool begins_with_forced_hop = false;
  bool allows_backward = false;  // even if the variant does not
};

struct Hop {
  Square over;
  Square to;
};

// The hop in this direction over the first of the pieces, if it is within reach and the way behind it is clear. The
// hopping piece is not among `occupied`. Whether the seat may go that way is not asked.
std::optional<Hop> find_hop(const Rules& rules, const Planes& occupied, Square from, int direction);

// The squares of a shortest chain, its start included; none if there is no chain.
std::vector<Square> shortest_chain(const Position& position, Move ends, ChainRules chain_rules = {});

bool is_jump_forced(const Position& position);

}  // namespace halma
