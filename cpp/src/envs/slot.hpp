#pragma once

#include <cstddef>
#include <string>

#include "envs/episode.hpp"
#include "envs/view.hpp"
#include "halma/batch.hpp"
#include "halma/error.hpp"
#include "support/large_buffer.hpp"
#include "support/random.hpp"

namespace halma {

struct Batch::Slot {
  // These start to fetch what a step needs. The output has pushed it out of the nearer caches, and it is too sparse for
  // the processor to foresee.
  HALMA_INLINE void expect() const {
    const Position& position = episode.position();
    for (const void* part :
         std::initializer_list<const void*>{&position, &position.occupied(), &episode.moves(), &lists, &choices})
      prefetch(part);
  }
  HALMA_INLINE void expect_ends(int first_piece, int pieces) const {
    for (int piece = first_piece; piece < std::min(first_piece + pieces, kMaxPieces); piece += 2)
      prefetch(&choices.ends[piece]);
  }

  Episode episode;
  Move next;  // checked, but not played until every game's is
  PieceLists lists;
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
