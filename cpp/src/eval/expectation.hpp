#pragma once

#include "halma/position.hpp"

namespace halma::eval {

// The points, from 0 to 1, that the side to move can expect with this lead, as users see it, among equal players.
double expectation(const Position& position, int lead);

}  // namespace halma::eval
