#pragma once

#include <vector>

#include "halma/engine.hpp"
#include "halma/table.hpp"

namespace halma::search {

// The moves that `allowed` leaves (all, if it is empty), the best first.
std::vector<JudgedMove> rank_by_table(const Table& table, const Game& game, const std::vector<Move>& allowed);

// Best play to the end. A draw has no end, so its line is the move alone.
Line line_by_table(const Table& table, const Position& position, JudgedMove first);

}  // namespace halma::search
