#pragma once

#include "halma/engine.hpp"
#include "ugi/words.hpp"

namespace halma::ugi {

struct Go {
  SearchRequest request;
  // The answer waits for `stop`, even if the search ends sooner.
  bool infinite = false;
  bool shows_expectation = false;
};

// Reads what follows "go". `overhead` is in seconds. Throws ArgumentError or MoveError.
Go parse_go(const Game& game, Words words, double overhead);

}  // namespace halma::ugi
