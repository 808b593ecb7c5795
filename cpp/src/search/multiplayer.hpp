#pragma once

#include <optional>

#include "eval/evaluator.hpp"
#include "search/timeman.hpp"

namespace halma::search {

// Guesses the rivals' moves in a game of three or more, for one thread.
//
// A line that hops over rivals' pieces is only as good as these guesses. So each rival is taken to follow whichever
// evaluation, the learned or the handcrafted one, explains its last moves better.
class OpponentModel {
 public:
  OpponentModel(const Game& game, const eval::Tables& tables, eval::Evaluator& evaluator);

  Move likeliest_move(const Position& position, NodeCounter& counter);
  // One bit for each seat that is taken to follow the handcrafted evaluation instead of the engine's.
  unsigned handcrafted_seats() const { return handcrafted_seats_; }

 private:
  eval::Evaluator& evaluator_;
  std::optional<eval::Evaluator> handcrafted_;
  unsigned handcrafted_seats_ = 0;
};

}  // namespace halma::search
