#pragma once

#include <algorithm>
#include <compare>
#include <optional>
#include <span>
#include <vector>

#include "halma/engine.hpp"

namespace halma::search {

// What is known of a move before it is searched. The search chooses among the moves of the highest rank.
struct Rank {
  // Below zero for a move that a level finds bad manners, or that a proof advises against.
  int preference = 0;
  // As Verdict::merit.
  int result = 0;

  auto operator<=>(const Rank&) const = default;
};

struct RootMove {
  Move move;
  int static_eval = 0;  // after the move
  // From the last search in which it was the best of its line; until then the static evaluation.
  int value = 0;
  std::vector<Move> pv;

  Rank rank{};
  // A weaker level adds it to the value when it compares moves.
  int noise = 0;
  // The score that a table, a proof or the mate search gives it, in place of the search's.
  std::optional<Score> proved{};
  // It does not lose within so many plies.
  int safe_within = 0;

  // Whether a search could add nothing to what is proved.
  bool is_settled() const { return proved && proved->plies_to_end; }
};

inline RootMove& find_move(std::span<RootMove> moves, Move move) {
  return *std::ranges::find(moves, move, &RootMove::move);
}

}  // namespace halma::search
