#pragma once

#include <span>

#include "halma/position.hpp"

namespace halma {

// The legal move with these squares: none for a pass, two for its ends, or more for a chain whose every hop has to be
// valid. Throws MoveError with a reason that a player can act on.
Move checked_move(const Position& position, std::span<const Square> squares);

}  // namespace halma
