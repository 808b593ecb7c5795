#pragma once

#include <vector>

#include "support/random.hpp"
#include "train/sample.hpp"
#include "train/teacher.hpp"

namespace halma::train {

// Plays the teacher's game on one of the smallest boards, and adds samples that foretell its result.
void close_play(Teacher& teacher, Random& random, std::vector<Sample>& samples);

}  // namespace halma::train
