#include "search/eval/evaluator.hpp"

#include <algorithm>
#include <array>

#include "search/value.hpp"

namespace halma::search {
namespace {

// The part of a round that a seat waits for its turn.
int wait(const Position& position, Seat seat, Seat next) {
  const int players = position.rules().players();
  return kMove * (seat < next ? seat - next + players : seat - next) / players;
}

// A team is as slow as its slower partner, but either may turn out to be that one.
int team_to_go(int one, int other) { return (3 * std::max(one, other) + std::min(one, other)) / 4; }

// `work` is about the moves that it takes to leave home. The cost sets in early, since an enemy may be in the way.
int vacate_risk(const Rules& rules, int work, int move_number) {
  if (work == 0) return 0;
  const int moves_left = std::max(0, rules.options().vacate + 1 - move_number);
  return std::max(0, 3 * kMove * (work + 3 - moves_left));
}

}  // namespace

int Evaluator::work_at_home(const Position& position, Seat seat) const {
  if (position.rules().options().vacate == 0) return 0;
  int work = 0;
  for (const Square square : position.army(seat) & position.rules().home(seat))
    work += terrain_.steps_to_leave_home(seat, square);
  return work;
}

int Evaluator::to_go(const Position& position, Seat seat, Seat next) {
  if (!position.is_playing(seat)) return 0;
  return model_->to_go({seat, position.army(seat), position.occupied(), seat == next}) + wait(position, seat, next) +
         vacate_risk(position.rules(), work_at_home(position, seat), position.move_number());
}

int Evaluator::rivals_to_go(const Position& position, Seat seat, Seat next) {
  const Rules& rules = position.rules();
  if (rules.options().teams) return team_to_go(to_go(position, seat ^ 1, next), to_go(position, seat ^ 3, next));
  int total = 0;
  int rivals = 0;
  for (Seat rival = 0; rival < rules.players(); ++rival)
    if (rival != seat && position.is_playing(rival)) total += to_go(position, rival, next), ++rivals;
  return total / std::max(rivals, 1);
}

int Evaluator::lead(const Position& position, Seat seat) {
  const Seat next = position.turn();
  int own = to_go(position, seat, next);
  if (position.rules().options().teams) own = team_to_go(own, to_go(position, position.rules().partner(seat), next));
  return std::clamp(rivals_to_go(position, seat, next) - own, -kLargestLead, kLargestLead);
}

void Evaluator::add_vacate_risk(const Position& position, std::span<const Move> moves, int* to_go) const {
  const Seat seat = position.turn();
  const int work = work_at_home(position, seat);
  for (const Move move : moves) {
    const int left = work + terrain_.steps_to_leave_home(seat, move.to) - terrain_.steps_to_leave_home(seat, move.from);
    *to_go++ += vacate_risk(position.rules(), left, position.move_number() + 1);
  }
}

void Evaluator::leads_after(const Position& position, std::span<const Move> moves, int* out) {
  const Rules& rules = position.rules();
  const Seat mover = position.turn();
  const Seat next = position.next_playing(mover);
  const int count = static_cast<int>(moves.size());
  const auto estimate = [&](Seat seat, int* to_go) {
    model_->to_go_after({seat, position.army(seat), position.occupied(), seat == next}, seat == mover, moves, to_go);
    return wait(position, seat, next);
  };
  const int own_wait = estimate(mover, out);
  if (rules.options().vacate != 0) add_vacate_risk(position, moves, out);

  std::array<int, kMaxMoves> other;
  if (rules.players() == 2) {
    const int risk = vacate_risk(rules, work_at_home(position, next), position.move_number());
    const int offset = estimate(next, other.data()) + risk - own_wait;
    for (int i = 0; i < count; ++i) out[i] = other[i] - out[i] + offset;
  } else {
    // Hindering one of several rivals is worth little, so only the partner is looked at again for each move.
    const int rivals = rivals_to_go(position, mover, next);
    const Seat partner = rules.partner(mover);
    const bool helps = partner != mover && position.is_playing(partner);
    const int partner_wait = helps ? estimate(partner, other.data()) : 0;
    for (int i = 0; i < count; ++i) {
      const int own = out[i] + own_wait;
      out[i] = rivals - (partner == mover ? own : team_to_go(own, helps ? other[i] + partner_wait : 0));
    }
  }
  for (int i = 0; i < count; ++i) out[i] = std::clamp(out[i], -kLargestLead, kLargestLead);
}

}  // namespace halma::search
