#pragma once

#include <optional>

#include "halma/game.hpp"
#include "search/move_picker.hpp"
#include "search/setting.hpp"

namespace halma::search {

// Guesses the rivals' moves in a game of three or more, for one thread.
//
// A plan that hops over rivals' pieces is only as good as these guesses. So each rival is taken to follow whichever
// evaluation, the learned or the hand-written one, explains its last moves better.
class Forecast {
 public:
  Forecast(const Game& game, const Setting& setting, Evaluator& evaluator);

  Guess next_move(const Position& position);
  // One bit for each seat that is taken to follow the hand-written evaluation instead of the engine's.
  unsigned plain_seats() const { return plain_seats_; }

 private:
  Evaluator& evaluator_;
  std::optional<Evaluator> plain_;
  unsigned plain_seats_ = 0;
};

}  // namespace halma::search
