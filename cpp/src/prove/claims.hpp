// The rules as a proof sees them: without a game's history, and without max_moves unless that can decide the game.
#pragma once

#include <optional>

#include "halma/table.hpp"

namespace halma::prove {

// The seat's result, if the game has ended.
inline std::optional<Result> final_result(const Position& position, Seat seat) {
  if (position.is_over()) {
    if (position.has_won(seat)) return Result::kWin;
    return position.has_won(1 - seat) ? Result::kLoss : Result::kDraw;
  }
  const Options& options = position.rules().options();
  if (!options.count_at_limit || position.move_number() <= options.max_moves) return {};
  const std::optional<Seat> winner = position.winner_at_limit();
  if (!winner) return Result::kDraw;
  return winner == seat ? Result::kWin : Result::kLoss;
}

// Whether the position's result depends on its move number.
inline bool is_timed(const Position& position) {
  const Options& options = position.rules().options();
  return options.count_at_limit || position.move_number() < options.vacate;
}

// Elsewhere the falling distance of a win rules out a draw by repetition. While the move number counts it does not, so
// there the winner has to advance with every move.
inline bool may_repeat(const Position& position, Move move) {
  if (!is_timed(position)) return false;
  const Rules& rules = position.rules();
  const Geometry& geometry = rules.geometry();
  const Square tip = rules.goal_corner(position.turn());
  if (geometry.is_star()) return geometry.distance(move.to, tip) >= geometry.distance(move.from, tip);
  return rules.advance(position.turn(), geometry.point(move.to) - geometry.point(move.from)) <= 0;
}

}  // namespace halma::prove
