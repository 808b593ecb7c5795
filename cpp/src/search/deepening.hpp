#pragma once

#include "search/job.hpp"

namespace halma::search {

// Iterative deepening. The caller's thread ranks the moves, plans races and reports. Helper threads search the same
// moves with the same plans, and pass on what they find through the transposition table.
SearchResult run_search(const Job& job);

}  // namespace halma::search
