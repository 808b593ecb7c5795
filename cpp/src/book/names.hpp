#pragma once

#include <string_view>

#include "halma/position.hpp"

namespace halma::book {

// What players call the opening that this move begins, or nothing.
std::string_view opening_name(const Position& position, Move move);

}  // namespace halma::book
