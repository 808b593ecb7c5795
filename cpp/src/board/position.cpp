#include "halma/position.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "board/kernel/kernel.hpp"
#include "board/movegen.hpp"
#include "board/zobrist.hpp"
#include "halma/error.hpp"

namespace halma {
namespace {

Armies armies_at_home(const Rules& rules) {
  Armies armies{};
  for (Seat seat = 0; seat < rules.players(); ++seat) armies[seat] = rules.home(seat);
  return armies;
}

std::uint8_t seat_bit(Seat seat) { return static_cast<std::uint8_t>(1 << seat); }

// A search copies one for each move, and GCC copies anything larger with a slow string instruction.
static_assert(sizeof(Position) <= 256);

bool is_at_most_one(const Planes& squares) {
  std::uint64_t crowded = 0;
  int planes = 0;
  for (const std::uint64_t bits : squares.bits) crowded |= bits & (bits - 1), planes += bits != 0 ? 1 : 0;
  return crowded == 0 && planes <= 1;
}

}  // namespace

std::string_view reason_name(Reason reason) {
  constexpr std::array<std::string_view, 4> kNames{"goal", "vacate", "repetition", "move_limit"};
  return kNames[static_cast<std::size_t>(reason)];
}

Position::Position(const Rules& rules) : Position(rules, armies_at_home(rules), rules.options().first, 1) {}

Position::Position(const Rules& rules, const Armies& armies, Seat turn, int move_number)
    : armies_(armies),
      rules_(&rules),
      key_(kZobrist.turn[turn]),
      move_number_(move_number),
      turn_(static_cast<std::uint8_t>(turn)),
      playing_(static_cast<std::uint8_t>(seat_bit(rules.players()) - 1)),
      worst_free_place_(static_cast<std::uint8_t>(rules.players())) {
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    occupied_ = occupied_ | armies_[seat];
    for (const Square square : armies_[seat]) key_ ^= kZobrist.piece[seat][square];
  }
  check_armies();
  judge_setup();
}

void Position::check_armies() const {
  if (!occupied_.any()) throw FenError("the board is empty");
  const Options& options = rules_->options();
  for (Seat seat = 0; seat < options.players; ++seat) {
    const int count = armies_[seat].count();
    if (count == options.pieces || (count == 0 && options.vacate != 0)) continue;
    throw FenError(std::string("seat ") + seat_letter(seat) + " has " + std::to_string(count) +
                   (count == 1 ? " piece" : " pieces") + ", but " + rules_->text() + " takes " +
                   std::to_string(options.pieces) + (count == 0 ? "; a seat can be absent only under vacate" : ""));
  }
}

void Position::judge_setup() {
  const int players = rules_->players();
  std::optional<Seat> first_absent;
  for (int i = 0; i < players; ++i) {
    const Seat seat = (rules_->options().first + i) % players;
    if (armies_[seat].any()) continue;
    take_place(seat, worst_free_place_--);
    first_absent = first_absent.value_or(seat);
  }
  const Seat previous = (turn_ + players - 1) % players;
  settle_arrivals(previous);
  if (first_absent && !is_over()) end_after_loss_of(*first_absent);
  for (int i = 0; i < players && !is_over(); ++i) {
    const Seat seat = (previous + i) % players;
    if (breaks_vacate(seat, moves_made(seat))) put_out(seat);
  }
  if (!is_over() && !is_playing(turn_)) {
    throw FenError(std::string("seat ") + seat_letter(turn_) + " is to move, but " +
                   (has_arrived(turn_) ? "has arrived" : "is out"));
  }
}

std::optional<Seat> Position::piece_at(Square square) const {
  for (Seat seat = 0; seat < rules_->players(); ++seat)
    if (armies_[seat].has(square)) return seat;
  return {};
}

bool Position::has_arrived(Seat seat) const { return halma::has_arrived(*rules_, seat, armies_[seat], occupied_); }

Seat Position::next_playing(Seat after) const {
  do {
    after = after + 1 == rules_->players() ? 0 : after + 1;
  } while (!is_over() && !is_playing(after));
  return after;
}

bool Position::is_calm() const {
  const Options& options = rules_->options();
  if (options.vacate != 0 && move_number_ >= options.vacate) return false;
  if (awaits_last_reply()) return false;
  if (options.win == Win::kAll) return !is_at_most_one(armies_[turn_] - rules_->goal(turn_));
  for (Seat seat = 0; seat < options.players; ++seat)
    if (const Planes holes = rules_->goal(seat) - occupied_; holes.any() && is_at_most_one(holes)) return false;
  return true;
}

std::optional<Outcome> Position::outcome() const {
  if (!ending_) return {};
  return standings(*ending_);
}

Outcome Position::standings(Reason reason) const {
  if (const auto winner = reason == Reason::kMoveLimit ? winner_at_limit() : std::nullopt)
    return {.winners = {*winner}, .places = {1 + *winner, 2 - *winner}, .reason = reason};
  Outcome outcome{.winners = {}, .places = {}, .reason = reason};
  for (Seat seat = 0; seat < rules_->players(); ++seat) {
    if (has_won(seat)) outcome.winners.push_back(seat);
    if (rules_->options().teams) {
      outcome.places.push_back(winners_ == 0 || has_won(seat) ? 1 : 2);
    } else {
      outcome.places.push_back(is_playing(seat) ? best_free_place_ : places_[seat]);
    }
  }
  return outcome;
}

std::optional<Seat> Position::winner_at_limit() const {
  if (!rules_->options().count_at_limit) return {};
  const int lead = (armies_[0] & rules_->goal(0)).count() - (armies_[1] & rules_->goal(1)).count();
  if (lead == 0) return {};
  return lead > 0 ? 0 : 1;
}

MoveList Position::legal_moves() const {
  if (is_over()) return {};
  if (rules_->restricts_moves()) return generate_moves({*rules_, turn_, armies_[turn_], enemies(turn_), occupied_});
  return unrestricted_moves(*rules_, turn_, armies_[turn_], occupied_);
}

int Position::count_legal_moves() const {
  if (is_over() || rules_->restricts_moves()) return legal_moves().size();
  return std::max(1, rules_->kernel().count(rules_->mobility(turn_), armies_[turn_], occupied_));
}

bool Position::is_legal(Move move) const {
  if (is_over()) return false;
  if (move.is_pass() || rules_->restricts_moves()) return legal_moves().contains(move);
  return armies_[turn_].has(move.from) &&
         rules_->kernel().reach(rules_->mobility(turn_), move.from, occupied_).has(move.to);
}

void Position::play(Move move) {
  const Seat mover = turn_;
  const Options& options = rules_->options();
  // Asked before the flips, because reading a set straight after a change to one of its words stalls the processor.
  const Planes outside = armies_[mover] - rules_->goal(mover);
  const std::uint64_t stragglers = outside.bits[0] | outside.bits[1] | outside.bits[2] | outside.bits[3];
  const bool may_arrive = options.win == Win::kFilled || (stragglers & (stragglers - 1)) == 0;
  // A pass flips one square twice.
  for (const Square square : {move.from, move.to}) {
    armies_[mover].flip(square);
    occupied_.flip(square);
    key_ ^= kZobrist.piece[mover][square];
  }
  if ((may_arrive && (options.win == Win::kFilled || has_arrived(mover))) || awaits_last_reply())
    settle_arrivals(mover);
  if (options.vacate != 0 && !is_over() && breaks_vacate(mover, move_number_)) put_out(mover);
  pass_turn();
}

HALMA_INLINE int Position::turn_order(Seat seat) const {
  const int order = seat - rules_->options().first;
  return order < 0 ? order + rules_->players() : order;
}

int Position::moves_made(Seat seat) const {
  return turn_order(seat) < turn_order(turn_) ? move_number_ : move_number_ - 1;
}

bool Position::breaks_vacate(Seat seat, int moves_made) const {
  const int deadline = rules_->options().vacate;
  return deadline != 0 && moves_made >= deadline && is_playing(seat) && (armies_[seat] & rules_->home(seat)).any();
}

void Position::settle_arrivals(Seat starting_with) {
  const Options& options = rules_->options();
  bool someone_arrived = false;
  for (int i = 0, seat = starting_with; i < options.players; ++i, seat = seat + 1 == options.players ? 0 : seat + 1) {
    if (!is_playing(seat) || !has_arrived(seat)) continue;
    someone_arrived = true;
    take_place(seat, best_free_place_++);
    const Seat partner = rules_->partner(seat);
    if (winners_ == 0 && !is_playing(partner) && has_arrived(partner)) winners_ = seat_bit(seat) | seat_bit(partner);
  }
  if (options.equal_moves && has_arrived(options.first)) {
    settle_equal_moves(starting_with);
  } else if (someone_arrived && options.play_on) {
    end_if_one_is_left(Reason::kGoal);
  } else if (someone_arrived && winners_ != 0) {
    ending_ = Reason::kGoal;
  }
}

// Once the first seat has arrived.
void Position::settle_equal_moves(Seat mover) {
  const Seat first = rules_->options().first;
  const Seat second = 1 - first;
  winners_ = 0;
  if (mover == first && is_playing(second)) return;
  ending_ = Reason::kGoal;
  if (has_arrived(second)) {
    places_[first] = places_[second] = 1;
  } else {
    winners_ = seat_bit(first);
  }
}

void Position::take_place(Seat seat, int place) {
  playing_ &= static_cast<std::uint8_t>(~seat_bit(seat));
  places_[seat] = static_cast<std::uint8_t>(place);
}

void Position::end_after_loss_of(Seat seat) {
  if (rules_->options().teams) {  // two of them, since three do not go with vacate
    winners_ = seat_bit(seat ^ 1) | seat_bit(seat ^ 3);
    ending_ = Reason::kVacate;
  } else {
    end_if_one_is_left(Reason::kVacate);
  }
}

void Position::end_if_one_is_left(Reason reason) {
  if (std::popcount(playing_) > 1) return;
  if (best_free_place_ == 1) winners_ = playing_;
  if (playing_ != 0) take_place(std::countr_zero(playing_), best_free_place_++);
  ending_ = reason;
}

void Position::put_out(Seat seat) {
  take_place(seat, worst_free_place_--);
  end_after_loss_of(seat);
  if (is_over()) return;
  for (const Square square : armies_[seat]) key_ ^= kZobrist.piece[seat][square];
  occupied_ = occupied_ - armies_[seat];
  armies_[seat] = {};
}

HALMA_INLINE void Position::pass_turn() {
  const Seat next = next_playing(turn_);
  if (turn_order(next) <= turn_order(turn_)) ++move_number_;
  key_ ^= kZobrist.turn[turn_] ^ kZobrist.turn[next];
  turn_ = static_cast<std::uint8_t>(next);
}

}  // namespace halma
