#pragma once

#include <vector>

#include "support/random.hpp"
#include "train/sample.hpp"
#include "train/teacher.hpp"

namespace halma::train {

// Plays the teacher's game, and adds samples of each seat's moves to go.
void race_play(Teacher& teacher, Random& random, std::vector<Sample>& samples);

}  // namespace halma::train
