#pragma once

#include "search/root.hpp"

namespace halma::search {

// Helper threads run the same iterative deepening, and pass on what they find through the transposition
// table. The result is the main thread's, which is the caller's.
SearchResult search_on_threads(const Job& job);

}  // namespace halma::search
