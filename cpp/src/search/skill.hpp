#pragma once

#include <array>
#include <span>

#include "board/distances.hpp"
#include "halma/engine.hpp"
#include "search/root_move.hpp"

namespace halma::search {

// A weaker level looks less far ahead, and misjudges each move by up to `noise` hundredths of a move.
struct Skill {
  int depth;
  int noise;
  // If not, it plans the way only for its last two pieces, or when it is stuck.
  bool plans_races;
};

inline constexpr std::array<Skill, kMaxLevel> kSkills{{{1, 850, false},
                                                       {1, 480, false},
                                                       {1, 270, false},
                                                       {1, 140, false},
                                                       {1, 45, false},
                                                       {2, 20, false},
                                                       {3, 5, true},
                                                       {5, 2, true},
                                                       {7, 1, true},
                                                       {kMaxDepth, 0, true}}};

inline constexpr int kLastPieces = 2;

// Gives the moves the noise and the manners of an opponent for people, who would rather lose a game than spoil it.
// Returns the depth to which it looks here.
int apply_skill(const Skill& skill, std::uint64_t seed, const Game& game, const Distances& distances,
                std::span<RootMove> moves);

}  // namespace halma::search
