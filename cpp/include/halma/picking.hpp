// What a user interface asks while a player picks a piece and follows its chain.
#pragma once

#include <span>
#include <vector>

#include "halma/game.hpp"

namespace halma {

// The legal moves of the piece on this square, by end square. None unless it is the mover's.
MoveList moves_from(const Game& game, Square start);

// Where one more hop can land, by rank and then by file. The chain is a piece's square and its landings so far. A
// landing counts if the chain has not been there, and the move can legally end on it or further on. None unless the
// chain is the mover's and has only hops.
std::vector<Square> onward_hops(const Game& game, std::span<const Square> chain);

}  // namespace halma
