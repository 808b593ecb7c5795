#pragma once

#include <vector>

#include "halma/position.hpp"

namespace halma {

// Follows the mover's hops one at a time, where the kernel tells only where they end.
struct ChainRules {
  bool begins_with_forced_hop = false;
  bool allows_backward = false;  // even if the variant does not
};

// The squares of a shortest chain, its start included; none if there is no chain.
std::vector<Square> shortest_chain(const Position& position, Move ends, ChainRules chain_rules = {});

bool is_jump_forced(const Position& position);

}  // namespace halma
