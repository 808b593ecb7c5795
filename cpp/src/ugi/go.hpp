#pragma once

#include <optional>
#include <string>

#include "halma/engine.hpp"
#include "ugi/settings.hpp"
#include "ugi/words.hpp"

namespace halma::ugi {

struct Go {
  SearchRequest request;
  // The answer waits for `stop`, even if the search ends sooner.
  bool infinite = false;
  // The limits of time and the answer wait for `ponderhit`.
  bool ponder = false;
  // What was wrong with the first word that has been left out.
  std::optional<std::string> complaint;
};

// Reads what follows "go". A controller waits for a move whatever it has sent, so no line is refused.
Go parse_go(const Game& game, Words words, const Settings& settings);

}  // namespace halma::ugi
