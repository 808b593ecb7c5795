// What a proof file holds. docs/data-formats.md gives the layout.
#pragma once

#include <cstdint>

#include "prove/keys.hpp"
#include "table/block_file.hpp"

namespace halma::prove {

inline constexpr FileKind kProofFile{"HALMAPRF", 1, "proof", "prove"};

// The header's fields. The root's key, not mirrored, follows them.
enum ProofField : std::uint8_t { kHomeSlots, kPositions, kRootMoveNumber, kProofFields };

// A slot's first word is 0 if it is empty, the plies within which the seat to move loses, or else this.
inline constexpr std::uint64_t kCannotWin = 1'000'000;

// The first word of the key's slot, or 0. `word(index)` reads the payload, which has so many words.
template <typename ReadWord>
std::uint64_t look_up(const Keys& keys, const Key& key, std::uint64_t home, std::uint64_t words, ReadWord word) {
  const int stride = keys.words() + 1;
  for (std::uint64_t start = home * stride; start < words && word(start) != 0; start += stride) {
    int equal = 0;
    while (equal < keys.words() && word(start + 1 + equal) == key[equal]) ++equal;
    if (equal == keys.words()) return word(start);
  }
  return 0;
}

}  // namespace halma::prove
