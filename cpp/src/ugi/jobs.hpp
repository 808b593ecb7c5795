#pragma once

#include <memory>

#include "ugi/go.hpp"
#include "ugi/queue.hpp"

namespace halma::ugi {

struct Search {
  Game game;
  std::shared_ptr<Engine> engine;
  bool forget_first;
  Go go;
  bool shows_expectation;
};

Job search_job(Search search);
Job perft_job(Game game, int depth, int threads);
// With depth 0 each position has its own.
Job bench_job(int depth);

}  // namespace halma::ugi
