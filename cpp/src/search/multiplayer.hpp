#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "eval/evaluator.hpp"
#include "search/timeman.hpp"

namespace halma::search {

// Guesses the rivals' moves in a game of three or more, for one thread.
//
// A line that hops over rivals' pieces is only as good as these guesses. So each rival is taken to play in whichever
// style explains its last moves best: the engine's own, the same with no eye for others, or the handcrafted
// evaluation's.
class OpponentModel {
 public:
  OpponentModel(const Game& game, const eval::Tables& tables, const eval::Evaluator& evaluator);

  Move likeliest_move(const Position& position, NodeCounter& counter);
  // Differs between models that guess differently.
  std::uint64_t key() const;

 private:
  std::vector<eval::Evaluator> styles_;
  std::array<std::size_t, kMaxSeats> style_of_{};
};

}  // namespace halma::search
