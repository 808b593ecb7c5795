#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "halma/game.hpp"

namespace halma {

using Action = std::int32_t;

// What an action says of the piece that moves: its rank in its army, or its square.
enum class ActionKind : std::uint8_t { kPieces, kSquares };

// With these, even a random policy meets a reward.
struct LearningAids {
  // Only forward_moves are offered as actions.
  bool forward_only = false;
  // A game that max_moves would cut off gets outcome_by_distance instead.
  bool by_distance = false;
};

class PieceLists;
class View;

// Positions and moves as numbers for a learner. Trained networks depend on every detail, so none may ever change;
// docs/encoding.md is the specification. Each seat has one view for the whole game: the board, turned until its
// home lies where seat A's does.
class Encoding {
 public:
  explicit Encoding(std::shared_ptr<const Rules> rules, ActionKind kind = ActionKind::kPieces, LearningAids aids = {});

  const Rules& rules() const { return *rules_; }
  int actions() const { return pass() + 1; }
  int pass() const { return (kind_ == ActionKind::kPieces ? pieces_ : squares_) * squares_; }
  // No position has more legal actions.
  int most_legal() const { return most_legal_; }
  // An observation is [height][width][planes].
  int height() const { return rules_->geometry().height(); }
  int width() const { return rules_->geometry().width(); }
  int planes() const { return planes_; }
  int observation_size() const { return height() * width() * planes_; }

  // All of these take positions and games of this encoding's rules, and arrays of its sizes.
  void observe(const Position& position, Seat seat, std::span<std::int8_t> observation) const;
  // A finished game has no legal action.
  void write_mask(const Game& game, std::span<bool> mask) const;
  // In ascending order, and then -1, up to most_legal().
  void list_actions(const Game& game, std::span<Action> actions) const;
  // The move has to be legal.
  Action action(const Position& position, Move move) const;
  // Throws unless the action is offered, and says why it is not.
  Move checked_move(const Game& game, std::int64_t action) const;
  // The outcome that is rewarded, for a game that the rules have ended in this position.
  Outcome judged(const Position& position, const Outcome& outcome) const;
  // Whether max_moves stopped the game before it was decided. Under count_at_limit or by_distance it is an ending like
  // any other.
  bool is_cut_off(const Outcome& outcome) const;
  // By seat: the opponents that it finished ahead of, less those that it finished behind, as a share of all of them.
  std::array<float, kMaxSeats> rewards(const Outcome& outcome) const;
  // How much nearer to its goal the move brings the seat's army, as a share of the whole way. Moving back returns it.
  float progress(Seat seat, Move move) const;
  // For each square of a view, its mirror image. Throws ArgumentError if the rules tell left from right.
  std::vector<int> mirror() const;

 private:
  friend class Batch;

  const View& view(Seat seat) const { return *views_[seat]; }
  PieceLists lists(const Position& position) const;
  MoveList offered_moves(const Game& game) const;
  Move legal_move(const Game& game, std::int64_t action) const;

  std::shared_ptr<const Rules> rules_;
  ActionKind kind_;
  LearningAids aids_;
  int most_legal_ = 0;
  int pieces_ = 0;
  int squares_ = 0;
  int planes_ = 0;
  std::array<std::shared_ptr<const View>, kMaxSeats> views_;
};

}  // namespace halma
