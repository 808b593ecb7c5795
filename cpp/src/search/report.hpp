#pragma once

#include <span>
#include <vector>

#include "eval/evaluator.hpp"
#include "halma/engine.hpp"
#include "search/root_move.hpp"

namespace halma::search {

// Root moves, best first, as users see them: a lead in moves, a distance only if it is proved, and a line that is legal
// in the game.
std::vector<Line> report(const Game& game, const Table* table, eval::Evaluator& evaluator,
                         std::span<const RootMove> moves);

}  // namespace halma::search
