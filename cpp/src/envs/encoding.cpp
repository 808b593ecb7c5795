#include "halma/encoding.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "envs/view.hpp"
#include "halma/error.hpp"
#include "support/range.hpp"

namespace halma {

Encoding::Encoding(std::shared_ptr<const Rules> rules) : rules_(std::move(rules)) {
  if (!rules_) throw ArgumentError("an encoding needs rules");
  for (Seat seat = 0; seat < rules_->players(); ++seat) views_[seat] = std::make_shared<const View>(*rules_, seat);
  pieces_ = rules_->options().pieces;
  squares_ = rules_->geometry().board().count();
  planes_ = view(0).planes();
}

PieceLists Encoding::lists(const Position& position) const {
  PieceLists lists;
  for (Seat seat = 0; seat < rules_->players(); ++seat) view(seat).list_pieces(position, lists);
  return lists;
}

void Encoding::observe(const Position& position, Seat seat, std::span<std::int8_t> observation) const {
  view(seat).observe(position, lists(position), observation.data());
}

void Encoding::write_mask(const Game& game, std::span<bool> mask) const {
  if (game.is_over()) {
    std::ranges::fill(mask, false);
    return;
  }
  const Position& position = game.position();
  Choices choices;
  view(position.turn()).list(position, lists(position), choices);
  view(position.turn()).write_mask(choices, mask.data());
}

Action Encoding::action(const Position& position, Move move) const {
  if (move.is_pass()) return static_cast<Action>(pass());
  const View& mover = view(position.turn());
  int piece = 0;
  for (const Square square : position.army(position.turn()))
    piece += mover.number_of(square) < mover.number_of(move.from) ? 1 : 0;
  return static_cast<Action>(piece * squares_ + mover.number_of(move.to));
}

Move Encoding::checked_move(const Game& game, std::int64_t action) const {
  game.require_live();
  require_range("an action", action, 0, pass());
  const Position& position = game.position();
  const Move meant = action == pass() ? Move{} : view(position.turn()).move(lists(position), static_cast<int>(action));
  const auto refusal = [&](const std::string& reason) {
    return MoveError("action " + std::to_string(action) + " is masked out: " + reason);
  };
  if (action != pass() && meant.is_pass())
    throw refusal("it sends the piece on " + rules_->geometry().name(meant.from) + " to its own square");
  try {
    game.require_legal(meant);
  } catch (const MoveError& error) {
    throw refusal(error.what());
  }
  return meant;
}

bool Encoding::is_cut_off(const Outcome& outcome) const {
  return outcome.reason == Reason::kMoveLimit && !rules_->options().count_at_limit;
}

std::array<float, kMaxSeats> Encoding::rewards(const Outcome& outcome) const {
  const int players = rules_->players();
  if (players == 1 && !outcome.winners.empty()) return {1.0F};
  if (players == 1) return {outcome.reason == Reason::kVacate ? -1.0F : 0.0F};
  const int opponents = players - (rules_->options().teams ? 2 : 1);
  std::array<float, kMaxSeats> rewards{};
  for (Seat seat = 0; seat < players; ++seat) {
    int balance = 0;
    for (const int place : outcome.places)
      balance += (place > outcome.places[seat] ? 1 : 0) - (place < outcome.places[seat] ? 1 : 0);
    rewards[seat] = static_cast<float>(balance) / static_cast<float>(opponents);
  }
  return rewards;
}

}  // namespace halma
