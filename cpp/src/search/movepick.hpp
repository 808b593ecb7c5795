#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "eval/evaluator.hpp"
#include "search/node_counter.hpp"
#include "search/root_move.hpp"

namespace halma::search {

// For tables by move. Few moves are in play at a time, so a small table that is quick to clear serves.
inline constexpr int kMoveBits = 14;
inline std::size_t move_index(Seat seat, Move move) {
  return static_cast<std::uint32_t>(seat << 16 | move.from << 8 | move.to) * 0x9E3779B1U >> (32 - kMoveBits);
}

// What each move added to the mover's lead when it was last rated. Most of the board is the same from one position of a
// search to the next, so this is a good guess at no cost.
class Gains {
 public:
  Gains() { gains_.fill(kUnknown); }

  int operator()(Seat seat, Move move) const { return gains_[move_index(seat, move)]; }
  // A high gain is forgotten only slowly, since it may come back with the pieces that made it.
  void update(Seat seat, Move move, int gain) {
    std::int16_t& known = gains_[move_index(seat, move)];
    gain = std::clamp(gain, -kUnknown, kUnknown - 1);
    const int before = known == kUnknown ? gain : known;
    known = static_cast<std::int16_t>(std::max(gain, (before + gain) / 2));
  }

  static constexpr int kUnknown = 2000;

 private:
  std::array<std::int16_t, 1 << kMoveBits> gains_;
};

// Hands out a position's moves: one that was good before, and then the others, best first. It rates those only if the
// search gets that far.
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
      : position_(position),
        evaluator_(evaluator),
        gains_(gains),
        static_eval_(static_eval),
        moves_(position.legal_moves()) {}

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
  int rated() const { return rated_; }

 private:
  struct Likely {
    int least_gain;
    int range;
  };

  int bring_likely_forward(std::span<Move> moves, Likely likely);
  void rate_rest();
  void rate(int end);
  int highest_rated() const;

  const Position& position_;
  eval::Evaluator& evaluator_;
  Gains& gains_;
  int static_eval_;
  // Taken, then rated, then unrated.
  MoveList moves_;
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

// The move that an opponent is taken to play in a game of three or more: the best rated that is no retreat.
Move likeliest_move(const Position& position, eval::Evaluator& evaluator, NodeCounter& counter);

}  // namespace halma::search
