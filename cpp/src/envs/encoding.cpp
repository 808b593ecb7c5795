#include "halma/encoding.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "envs/view.hpp"
#include "halma/error.hpp"
#include "halma/playout.hpp"
#include "halma/symmetry.hpp"
#include "support/range.hpp"

namespace halma {
namespace {

[[noreturn]] void throw_masked_out(std::int64_t action, const std::string& reason) {
  throw MoveError("action " + std::to_string(action) + " is masked out: " + reason);
}

bool is_undecided(const Rules& rules, const Outcome& outcome) {
  return outcome.reason == Reason::kMoveLimit && !rules.options().count_at_limit;
}

}  // namespace

Encoding::Encoding(std::shared_ptr<const Rules> rules, ActionKind kind, LearningAids aids)
    : rules_(std::move(rules)), kind_(kind), aids_(aids) {
  if (!rules_) throw ArgumentError("an encoding needs rules");
  if (aids.by_distance && rules_->players() == 1)
    throw ArgumentError("by_distance needs an opponent to compare with; in solitaire, reward progress instead");
  for (Seat seat = 0; seat < rules_->players(); ++seat)
    views_[seat] = std::make_shared<const View>(*rules_, seat, kind, aids.forward_only);
  pieces_ = rules_->options().pieces;
  squares_ = rules_->geometry().board().count();
  planes_ = view(0).planes();
  // A chain stays in its piece's plane.
  const int widest_plane = count_bits(std::ranges::max(rules_->geometry().board().bits, {}, count_bits));
  most_legal_ = pieces_ * (rules_->options().directions + widest_plane - 1);
}

PieceLists Encoding::lists(const Position& position) const {
  PieceLists lists;
  for (Seat seat = 0; seat < rules_->players(); ++seat) view(seat).list_pieces(position, lists);
  return lists;
}

MoveList Encoding::offered_moves(const Game& game) const {
  return aids_.forward_only ? forward_moves(game.position(), game.legal_moves()) : game.legal_moves();
}

void Encoding::observe(const Position& position, Seat seat, std::span<std::int8_t> observation) const {
  view(seat).observe(position, lists(position), observation.data());
}

void Encoding::write_mask(const Game& game, std::span<bool> mask) const {
  std::ranges::fill(mask, false);
  for (const Move move : offered_moves(game)) mask[action(game.position(), move)] = true;
}

void Encoding::list_actions(const Game& game, std::span<Action> actions) const {
  std::ranges::fill(actions, -1);
  const MoveList moves = offered_moves(game);
  const auto listed =
      std::ranges::transform(moves, actions.begin(), [&](Move move) { return action(game.position(), move); });
  std::sort(actions.begin(), listed.out);
}

Action Encoding::action(const Position& position, Move move) const {
  if (move.is_pass()) return pass();
  const View& mover = view(position.turn());
  if (kind_ == ActionKind::kSquares) return mover.number_of(move.from) * squares_ + mover.number_of(move.to);
  int piece = 0;
  for (const Square square : position.army(position.turn()))
    piece += mover.number_of(square) < mover.number_of(move.from) ? 1 : 0;
  return piece * squares_ + mover.number_of(move.to);
}

Move Encoding::checked_move(const Game& game, std::int64_t action) const {
  const Move move = legal_move(game, action);
  if (aids_.forward_only && !offered_moves(game).contains(move))
    throw_masked_out(action, "it is legal, but does not go forward");
  return move;
}

Move Encoding::legal_move(const Game& game, std::int64_t action) const {
  game.require_live();
  require_range("an action", action, 0, pass());
  const Position& position = game.position();
  const Move meant = action == pass() ? Move{} : view(position.turn()).move(lists(position), static_cast<int>(action));
  if (action != pass() && meant.is_pass())
    throw_masked_out(action, "it sends the piece on " + rules_->geometry().name(meant.from) + " to its own square");
  try {
    game.require_legal(meant);
  } catch (const MoveError& error) {
    throw_masked_out(action, error.what());
  }
  return meant;
}

float Encoding::progress(Seat seat, Move move) const { return view(seat).progress(move); }

std::vector<int> Encoding::mirror() const {
  const Symmetry& mirrored = rules_->mirror();
  const std::string refusal = rules_->text() + " has no mirror symmetry, since ";
  if (rules_->players() > 2) throw ArgumentError(refusal + "its seats move clockwise");
  if (rules_->geometry().is_oblong()) throw ArgumentError(refusal + "an oblong board has no long diagonal");
  if (rules_->options().homes != 0) throw ArgumentError(refusal + "its homes do not face each other");
  if (mirrored.is_identity()) throw ArgumentError(refusal + "its camps have none");
  std::vector<int> images;
  for (const Square square : rules_->geometry().squares()) images.push_back(view(0).number_of(mirrored(square)));
  return images;
}

Outcome Encoding::judged(const Position& position, const Outcome& outcome) const {
  return aids_.by_distance && is_undecided(*rules_, outcome) ? outcome_by_distance(position) : outcome;
}

bool Encoding::is_cut_off(const Outcome& outcome) const { return !aids_.by_distance && is_undecided(*rules_, outcome); }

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
