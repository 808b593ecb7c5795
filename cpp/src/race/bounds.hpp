#pragma once

#include "halma/position.hpp"

namespace halma::race {

// For two players: of the seat's moves within so many plies, those that need not fill a hole of its goal if it is to
// force a win by then. Below zero it cannot. This assumes nothing about where the opponent's pieces go.
int moves_to_spare(const Position& position, Seat seat, int plies);

}  // namespace halma::race
