#pragma once

#include <span>

#include "search/root_move.hpp"
#include "search/timeman.hpp"

namespace halma::search {

// A rival stays in our goal for as long as it sees that leaving loses. Against best play every move then draws, so this
// breaks the tie: it favours the moves that hold a few pieces back, each one move from a hole, as far as the lead
// allows. Once the rival has walked too far to return, the search sees the win.
void offer_bait(const Game& game, std::span<RootMove> moves, NodeCounter& counter);

}  // namespace halma::search
