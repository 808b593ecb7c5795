#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "eval/evaluator.hpp"
#include "search/gains.hpp"
#include "search/root_move.hpp"

namespace halma::search {

// Hands out a position's moves: one that was good before, and then the others, best first. It lists and rates those
// only if the search gets that far.
class MovePicker {
 public:
  struct Pick {
    Move move;
    int lead;   // the mover's after the move
    int gap;    // how far it is rated below the best
    int place;  // in the order, from 0
  };

  // It keeps the gains up to date, which count from the static evaluation.
  MovePicker(const Position& position, eval::Evaluator& evaluator, int static_eval, Gains& gains)
      : position_(position), evaluator_(evaluator), gains_(gains), static_eval_(static_eval) {}

  // These come before any move is taken.
  void keep_only(std::span<const RootMove> moves);
  void skip_retreats() { skips_retreats_ = true; }
  // Skips the moves whose remembered gain would give less than this lead, or is more than `range` below the highest.
  void skip_unlikely(int least_lead, int range) { likely_ = {least_lead - static_eval_, range}; }
  // Even if it would be skipped, but only if it is legal.
  void begin_with(Move move);

  std::optional<Pick> next();
  // Instead of next: the move with the best lead, or the first if that reaches beta.
  Pick best_rated(int beta);
  // Hands out no more moves, except those that were put off.
  void skip_rest() { taken_ = rated_; }
  // The move comes again at the end, unless that has been reached.
  bool put_off(Pick pick);
  bool has_rated_rest() const { return has_rated_rest_; }
  int rated() const { return rated_; }

 private:
  struct Likely {
    int least_gain;
    int range;
  };

  void list_rest();
  void rate_rest();
  void rate(int end);
  int highest_rated() const;

  const Position& position_;
  eval::Evaluator& evaluator_;
  Gains& gains_;
  int static_eval_;
  // Taken, then rated, then unrated.
  MoveList moves_;
  bool has_listed_rest_ = false;
  bool skips_retreats_ = false;
  std::optional<Likely> likely_;
  bool has_rated_rest_ = false;
  int taken_ = 0;
  int rated_ = 0;
  int best_lead_ = std::numeric_limits<int>::min();
  std::vector<Pick> put_off_;
  std::size_t taken_again_ = 0;
  std::array<std::int16_t, kMaxMoves> leads_;
};

}  // namespace halma::search
