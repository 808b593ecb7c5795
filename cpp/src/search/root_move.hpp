#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "eval/value.hpp"
#include "search/movepick.hpp"

namespace halma::search {

struct RootMove {
  MovePicker::Pick pick;
  int value = 0;
  std::vector<Move> pv;

  // The exact value, from a solved table or the mate search. Only a table proves a draw.
  std::optional<int> proved{};
  // The verdict may come to nothing, through a repetition that the game's history has set up or through the move limit.
  bool in_doubt = false;
  // The win is from a proof, and may be quicker.
  bool is_upper_bound = false;
  // It neither wins nor loses within so many plies.
  int no_win_within = 0;
  int no_loss_within = 0;

  // A weaker level avoids the moves with worse manners, and so does an engine with a proof.
  int manners = 0;
  // Counts with the value when moves are compared: a weaker level's noise, or the move's worth as bait.
  int bias = 0;

  bool is_settled() const { return proved && *proved != 0; }
  // The search chooses among the moves of the highest rank.
  std::pair<int, int> rank() const { return {proved > 0 ? 0 : manners, proved.value_or(0) / (in_doubt ? 2 : 1)}; }
  int biased(int plain) const { return eval::is_decided(plain) ? plain : plain + bias; }
};

inline RootMove* find_move(std::span<RootMove> moves, Move move) {
  const auto found = std::ranges::find(moves, move, [](const RootMove& one) { return one.pick.move; });
  return found == moves.end() ? nullptr : &*found;
}

}  // namespace halma::search
