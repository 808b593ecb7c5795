#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "eval/evaluator.hpp"
#include "halma/position.hpp"

namespace halma::search {

// For tables by move. Few moves are in play at a time, so a small table that is quick to clear serves.
inline constexpr int kMoveBits = 14;
inline std::size_t move_index(Seat seat, Move move) {
  return static_cast<std::uint32_t>(seat << 16 | move.from << 8 | move.to) * 0x9E3779B1U >> (32 - kMoveBits);
}

// How well each move has done lately, in hundredths of a move.
class History {
 public:
  int operator()(Seat seat, Move move) const { return scores_[move_index(seat, move)] / kScale; }
  void update(Seat seat, Move move, int bonus) {
    std::int16_t& score = scores_[move_index(seat, move)];
    score = static_cast<std::int16_t>(score + bonus - score * (bonus < 0 ? -bonus : bonus) / kLimit);
  }

  static constexpr int kLimit = 8192;

 private:
  static constexpr int kScale = 256;
  std::array<std::int16_t, 1 << kMoveBits> scores_{};
};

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

// Hands out a position's moves in stages, and rates a stage only if the search gets that far: a move that was good
// before, then the moves that do not retreat, best first, and last the retreats.
class MovePicker {
 public:
  struct Pick {
    Move move;
    int lead;  // the mover's after the move, or its settled value
    int gap;   // how far it ranks below the best
  };

  MovePicker(const Position& position, eval::Evaluator& evaluator, int ply)
      : position_(position), evaluator_(evaluator), ply_(ply), moves_(position.legal_moves()) {}

  // From now on it keeps the gains up to date. `lead` is the mover's before any move.
  void remember_in(Gains& gains, int lead) { gains_ = &gains, lead_ = lead; }
  // Puts off the advances whose remembered gain would give less than this lead, or is more than `range` below the
  // highest. They then come with the retreats.
  void narrow(int least_lead, int range) { narrowing_ = {least_lead - lead_, range}; }

  std::optional<Pick> take_if_legal(Move move);
  // Rates the next stage; false if no moves are left.
  bool open_stage(const History* history, bool with_retreats);
  // The best that is left of the stages opened.
  std::optional<Pick> next() {
    if (taken_ == rated_) return {};
    return take(best_left());
  }
  int rated() const { return rated_; }

 private:
  struct Narrowing {
    int least_gain;
    int range;
  };

  int bring_advances_forward(std::span<Move> moves);
  int bring_likely_forward(std::span<Move> moves, Narrowing narrowing);
  void rate(int end, const History* history);
  int best_left() const;
  Pick take(int index) {
    best_rank_ = std::max<int>(best_rank_, ranks_[index]);
    const Pick pick{moves_[index], leads_[index], best_rank_ - ranks_[index]};
    moves_.begin()[index] = moves_[taken_];
    leads_[index] = leads_[taken_];
    ranks_[index] = ranks_[taken_];
    ++taken_;
    return pick;
  }

  const Position& position_;
  eval::Evaluator& evaluator_;
  int ply_;
  // Taken, then rated, then unrated.
  MoveList moves_;
  Gains* gains_ = nullptr;
  int lead_ = 0;
  std::optional<Narrowing> narrowing_;
  int taken_ = 0;
  int rated_ = 0;
  int best_rank_ = std::numeric_limits<int>::min();
  std::array<int, kMaxMoves> leads_;
  std::array<std::int16_t, kMaxMoves> ranks_;
};

}  // namespace halma::search
