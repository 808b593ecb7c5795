#pragma once

#include <optional>
#include <vector>

#include "halma/game.hpp"
#include "race/race.hpp"
#include "search/budget.hpp"
#include "search/root.hpp"

namespace halma::search {

// Whether the rival has, earlier in the game, denied the mover a win by standing in its goal.
bool has_been_shut_out(const Game& game);

// A rival who sees that leaving the goal loses will stay there. So the mover steps back to a few moves from its finish,
// waits for the rival to walk off, and comes in when it is too late to return.
class Lure {
 public:
  Lure(const Game& game, Budget& budget);

  // Nothing if no rival is near the goal, or if waiting would risk the race.
  std::optional<RootMove> choose(const std::vector<RootMove>& moves);

 private:
  // The pieces that take part, and all that they can hop over.
  struct Scene {
    Planes outside;
    Planes intruders;
    Planes occupied;
  };

  MoveList moves_of(Seat seat, const Planes& pieces, const Planes& occupied);
  std::optional<Move> sure_entry(const Scene& scene);
  bool can_spoil(const Scene& scene);
  bool has_ways_in(const Scene& scene);
  int rivals_moves_to_finish(const Planes& army);
  std::optional<Move> waiting_move(const std::vector<RootMove>& moves, const Planes& intruders);

  const Game& game_;
  const Position& position_;
  Budget& budget_;
  Seat seat_;
  const Planes& goal_;
  race::Race open_board_;
  bool stopped_ = false;
};

}  // namespace halma::search
