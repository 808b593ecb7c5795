#pragma once

#include <cstdint>
#include <span>

#include "board/distances.hpp"
#include "halma/engine.hpp"
#include "search/root_move.hpp"

namespace halma::search {

// A weaker level looks less far ahead, and misjudges each move by up to `noise` hundredths of a move.
struct Skill {
  int depth;
  int noise;
  // If not, it plans the way only for its last pieces.
  bool plans_races;
  // It has stopped making progress, so it plans a way round all other pieces.
  bool is_stuck = false;
};

// The level as it plays the game's next move. It takes more care near a deadline, and when it gets nowhere.
Skill skill_of(int level, const Game& game, const Distances& distances);

// Gives the moves the noise and the manners of an opponent for people, who would rather lose a game than spoil it.
void apply_skill(const Skill& skill, std::uint64_t seed, const Game& game, const Distances& distances,
                 std::span<RootMove> moves);

}  // namespace halma::search
