#pragma once

#include "halma/game_tree.hpp"

namespace halma::record {

// The number of a glyph such as "?!" or "$14".
std::optional<std::uint8_t> mark_number(std::string_view glyph);
// Each mark counts once.
void add_mark(Marks& marks, std::uint8_t number);

}  // namespace halma::record
