#pragma once

#include <cstddef>
#include <string>

#include "envs/episode.hpp"
#include "envs/view.hpp"
#include "halma/batch.hpp"
#include "halma/error.hpp"
#include "support/random.hpp"

namespace halma {

struct Batch::Slot {
  Episode episode;
  PieceLists lists;
  Move next;  // checked, but not played until every game's is
  Choices choices;
};

inline void require_size(const char* name, std::size_t size, std::size_t wanted) {
  if (size == wanted) return;
  throw ArgumentError(std::string(name) + " has to hold " + std::to_string(wanted) + " values, not " +
                      std::to_string(size));
}

inline std::uint64_t seed_of_game(std::uint64_t seed, std::size_t index) { return scramble(scramble(seed) + index); }

inline bool is_chosen(std::span<const bool> where, std::size_t index) { return where.empty() || where[index]; }

}  // namespace halma
