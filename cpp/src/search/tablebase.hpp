#pragma once

#include <span>

#include "halma/game.hpp"
#include "halma/table.hpp"
#include "search/root_move.hpp"

namespace halma::search {

// Gives each move its proved value. All draws are alike to the table, so the search still chooses among those.
void probe_root(const Table& table, const Game& game, std::span<RootMove> moves);

// The same from a proof, which may know only some of the moves. Returns whether it has a win.
bool probe_root(const MoveJudge& proof, const Game& game, std::span<RootMove> moves);

// Best play to the end, after a move that wins or loses.
std::vector<Move> line_by_table(const Table& table, const Position& position, const RootMove& first);

}  // namespace halma::search
