#pragma once

#include "halma/rules.hpp"

namespace halma {

// Teams, or else seats.
inline int count_sides(const Rules& rules) { return rules.players() / (rules.options().teams ? 2 : 1); }

}  // namespace halma
