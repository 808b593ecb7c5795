#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "eval/evaluator.hpp"
#include "halma/position.hpp"

namespace halma::search {

// How well each move has done lately, in hundredths of a move.
class History {
 public:
  int operator()(Seat seat, Move move) const { return scores_[index(seat, move)] / kScale; }
  void update(Seat seat, Move move, int bonus) {
    std::int16_t& score = scores_[index(seat, move)];
    score = static_cast<std::int16_t>(score + bonus - score * (bonus < 0 ? -bonus : bonus) / kLimit);
  }

  static constexpr int kLimit = 8192;

 private:
  static constexpr int kScale = 256;
  // Few moves are in play at a time, so a small table that is quick to clear serves.
  static constexpr int kBits = 13;
  static std::size_t index(Seat seat, Move move) {
    return static_cast<std::uint32_t>(seat << 16 | move.from << 8 | move.to) * 0x9E3779B1U >> (32 - kBits);
  }

  std::array<std::int16_t, 1 << kBits> scores_{};
};

// Brings the moves that do not retreat to the front, keeping their order, and says how many they are.
int bring_advances_forward(const Distances& distances, Seat seat, std::span<Move> moves);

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

  std::optional<Pick> take_if_legal(Move move);
  // Rates the next stage; false if no moves are left.
  bool open_stage(const History* history, bool with_retreats);
  // The best that is left of the stages opened.
  std::optional<Pick> next();
  int rated() const { return rated_; }

 private:
  void rate(int end, const History* history);
  Pick take(int index);

  const Position& position_;
  eval::Evaluator& evaluator_;
  int ply_;
  // Taken, then rated, then unrated.
  MoveList moves_;
  int taken_ = 0;
  int rated_ = 0;
  std::optional<int> best_rank_;
  std::array<int, kMaxMoves> leads_;
  std::array<int, kMaxMoves> ranks_;
};

}  // namespace halma::search
