#pragma once

#include <cstdint>
#include <vector>

#include "halma/game.hpp"
#include "halma/poll.hpp"

namespace halma {

inline constexpr int kMaxPlayouts = 1'000'000'000;

// The legal moves that enter the goal, go deeper into it, or bring a piece outside it nearer to the goal's deepest
// empty square. If there is none, all legal moves. They keep the order of `moves`.
MoveList forward_moves(const Position& position, MoveList moves);
inline MoveList forward_moves(const Position& position) { return forward_moves(position, position.legal_moves()); }

// The outcome if the game stops here, and the sides that are still playing are placed by Position::distance_to_go.
// Equal distances share a place, and if every side comes first it is a draw.
Outcome outcome_by_distance(const Position& position);

// Plays the game on `count` times by a quick, noisy racing policy, and returns each seat's share of the wins. The
// shares add up to 1: a playout that does not finish goes by distance, and a draw is shared. Throws ArgumentError for a
// count below 1.
std::vector<double> playouts(const Game& game, int count, std::uint64_t seed, const Poll& poll = {});

}  // namespace halma
