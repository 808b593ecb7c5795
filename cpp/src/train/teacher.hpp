#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "search/search.hpp"
#include "support/poller.hpp"
#include "support/random.hpp"
#include "train/sample.hpp"

namespace halma::train {

// One game from the start, and the engine's own search for it, with the network that is being trained.
class Teacher {
 public:
  struct Advice {
    int value;
    std::span<const Move> line;  // valid until the next advice
  };

  Teacher(const eval::Tables& tables, search::TranspositionTable& tt, int depth, const Poll& poll)
      : tables_(tables),
        game_(tables.rules),
        poller_(poll),
        // The evaluation assumes that an opponent leaves home in the end, so the games have to be races.
        evaluator_(tables, game_.position(), {.plays_for_draws = false}),
        search_(game_, evaluator_, tt, counter_),
        tt_(tt),
        depth_(depth) {}

  const eval::Tables& tables() const { return tables_; }
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): a teacher is made only with weights
  const eval::Quantised& network() const { return tables_.network.value(); }
  Game& game() { return game_; }
  eval::Evaluator& evaluator() { return evaluator_; }

  Advice advise() {
    tt_.new_search(0);
    search_.follow_game();
    const auto [value, line] = search_.search_plainly(depth_);
    return {value, line};
  }

 private:
  const eval::Tables& tables_;
  Game game_;
  Poller poller_;
  search::NodeCounter counter_{[this](std::uint64_t /*nodes*/) {
    poller_.poll_if_due(poller_.seconds());
    return false;
  }};
  eval::Evaluator evaluator_;
  search::Search search_;
  search::TranspositionTable& tt_;
  int depth_;
};

// Plays the teacher's game, and adds samples of each seat's moves to go.
void race_play(Teacher& teacher, Random& random, std::vector<Sample>& samples);
// The same on one of the smallest boards, with samples that foretell the result. `share_done` is that of the run.
void close_play(Teacher& teacher, Random& random, float share_done, std::vector<Sample>& samples);

}  // namespace halma::train
