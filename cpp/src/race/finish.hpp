#pragma once

#include "race/race.hpp"

namespace halma::race {

// The fastest finish of a nearly finished army, in at most `max_moves`, by iterative deepening on the lower bound.
// If one piece is missing from the target, the best line in which one piece alone moves is found before `stop` is
// first asked, in some tens of microseconds; so a stopped search is never slower than that. The time to prove a line
// grows about fiftyfold with each move by which it exceeds the lower bound.
Result fastest_finish(const Race& race, const Planes& army, int max_moves, const Stop& stop = {});

}  // namespace halma::race
