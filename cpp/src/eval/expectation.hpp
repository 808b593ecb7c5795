#pragma once

#include "eval/evaluator.hpp"

namespace halma::eval {

// The points, from 0 to 1, that the side to move can expect among equal players with this lead.
double expectation(Evaluator& evaluator, const Position& position, int lead);

}  // namespace halma::eval
