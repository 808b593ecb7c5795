#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "halma/move.hpp"
#include "halma/planes.hpp"
#include "halma/rules.hpp"

namespace halma {

enum class Reason : std::uint8_t { kGoal, kVacate, kRepetition, kMoveLimit };

// "goal", "vacate", "repetition" or "move_limit".
std::string_view reason_name(Reason reason);

struct Outcome {
  std::vector<Seat> winners;  // none in a draw
  std::vector<int> places;    // by seat, from 1
  Reason reason;
};

using Armies = std::array<Planes, kMaxSeats>;

// Pieces, turn and places, without history: it knows neither repetition nor the move limit. It is cheap to copy,
// which is how a search takes a move back. The rules have to outlive it.
class Position {
 public:
  // The start.
  explicit Position(const Rules& rules);
  // Judged as if the previous seat had just moved. The armies lie on the board and do not overlap. Throws FenError.
  Position(const Rules& rules, const Armies& armies, Seat turn, int move_number);

  const Rules& rules() const { return *rules_; }
  const Armies& armies() const { return armies_; }
  const Planes& army(Seat seat) const { return armies_[seat]; }
  const Planes& occupied() const { return occupied_; }
  Planes enemies(Seat seat) const { return occupied_ - armies_[seat] - armies_[rules_->partner(seat)]; }
  std::optional<Seat> piece_at(Square square) const;
  Seat turn() const { return turn_; }
  int move_number() const { return move_number_; }
  // By a seat that is still playing, counted from the game's start.
  int moves_made(Seat seat) const;
  // Of the pieces and the turn; the same in every process and release.
  std::uint64_t key() const { return key_; }

  bool is_over() const { return ending_.has_value(); }
  bool is_playing(Seat seat) const { return (playing_ >> seat & 1) != 0; }
  // Under play_on this is true before the end. A game that is over, and that nobody has won, is a draw.
  bool has_won(Seat seat) const { return (winners_ >> seat & 1) != 0; }
  // From 1, or 0 while the seat is playing.
  int place(Seat seat) const { return places_[seat]; }
  bool has_arrived(Seat seat) const;
  // The steps from each of the seat's pieces to the nearest square of its goal, added up; 0 once it has arrived.
  int distance_to_go(Seat seat) const;
  Seat next_playing(Seat after) const;
  // Under equal_moves: the first seat has arrived, and the next move ends the game.
  bool awaits_last_reply() const { return rules_->options().equal_moves && !is_over() && best_free_place_ > 1; }
  // True only if no move from here can end the game, bring a seat to its goal or put one out.
  bool is_calm() const;
  std::optional<Outcome> outcome() const;
  // The outcome if the game stops here.
  Outcome standings(Reason reason) const;
  // The seat that count_at_limit would declare the winner here. Nothing for equal counts, or without that option.
  std::optional<Seat> winner_at_limit() const;

  // Empty once the game is over. The moves of one piece stand together.
  MoveList legal_moves() const;
  int count_legal_moves() const;
  bool is_legal(Move move) const;
  // The move has to be legal; Game::push checks it.
  void play(Move move);

 private:
  void check_armies() const;
  void judge_setup();
  int turn_order(Seat seat) const;
  bool breaks_vacate(Seat seat, int moves_made) const;
  void settle_arrivals(Seat starting_with);
  void settle_equal_moves(Seat mover);
  void take_place(Seat seat, int place);
  void end_after_loss_of(Seat seat);
  void end_if_one_is_left(Reason reason);
  void put_out(Seat seat);
  void pass_turn();

  Armies armies_{};
  Planes occupied_;
  const Rules* rules_;
  std::uint64_t key_ = 0;
  int move_number_ = 1;
  std::uint8_t turn_ = 0;
  std::array<std::uint8_t, kMaxSeats> places_{};
  std::uint8_t playing_ = 0;
  std::uint8_t winners_ = 0;
  std::uint8_t best_free_place_ : 4 = 1;
  std::uint8_t worst_free_place_ : 4 = 0;
  std::optional<Reason> ending_;
};

}  // namespace halma
