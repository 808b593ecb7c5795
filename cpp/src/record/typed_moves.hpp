// Where one move ends and the next begins, which people's lists do not always show.
#pragma once

#include "record/draft.hpp"
#include "record/tokens.hpp"

namespace halma::record {

// Plays a kMove or kSquares token, with any further hops of the same piece that it can take from the line, as in
// "a2-c2 c2-c4". `is_first` says that no move came before it on the line.
void play_typed(Draft& draft, const Token& token, Cursor& line, bool is_first);

}  // namespace halma::record
