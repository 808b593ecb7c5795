#include "search/ending.hpp"

#include <cstdlib>

#include "eval/close_fight.hpp"
#include "eval/params.hpp"
#include "support/random.hpp"

namespace halma::search {
namespace {

// Among two players, once the move limit has been passed.
Result result_at_limit(const Position& position, Seat seat) {
  const std::optional<Seat> winner = position.winner_at_limit();
  if (!winner) return Result::kDraw;
  return *winner == seat ? Result::kWin : Result::kLoss;
}

// The first seat has arrived, and the other draws by doing so too.
Result result_of_last_reply(const Position& position, Seat seat) {
  for (const Move reply : position.legal_moves())
    if (after(position, reply).has_arrived(position.turn())) return Result::kDraw;
  return seat == position.turn() ? Result::kLoss : Result::kWin;
}

}  // namespace

std::optional<Result> result_of(const Position& position, Seat seat) {
  if (position.has_won(seat)) return Result::kWin;
  const Rules& rules = position.rules();
  if (rules.players() == 2) {
    if (!position.is_over()) return {};
    return position.has_won(1 - seat) ? Result::kLoss : Result::kDraw;
  }
  if (!position.is_over() && (position.is_playing(seat) || position.is_playing(rules.partner(seat)))) return {};
  return rules.options().play_on && position.has_arrived(seat) ? Result::kWin : Result::kLoss;
}

std::optional<int> end_value(eval::Evaluator& evaluator, const Position& position, Seat seat) {
  const int players = position.rules().players();
  std::optional<Result> result = result_of(position, seat);
  if (!result && position.awaits_last_reply()) result = result_of_last_reply(position, seat);
  if (!result && is_past_move_limit(position)) {
    if (players != 2) return eval::clamped(evaluator.lead(position, seat) - params::kDrawPenalty);
    result = result_at_limit(position, seat);
  }
  if (!result) return {};
  if (result == Result::kDraw) return 0;
  // An army that is out has left the board, and has no lead.
  if (result == Result::kLoss && (!position.army(seat).any() || players == 1)) return -eval::kLargestLead;
  const int lead = evaluator.lead(position, seat);
  if (players == 1) return lead;

  const bool wins = result == Result::kWin;
  if (!evaluator.counts_moves()) return wins ? eval::kSureWin : -eval::kSureWin;
  const int won_by = std::abs(margin(wins, lead));
  int bonus = params::kForfeitBonus;
  for (Seat other = 0; other < players; ++other)
    if (position.has_arrived(other)) bonus = std::max(0, params::kNarrowWinBonus - won_by / 2);
  return eval::clamped(wins ? won_by + bonus : -won_by - bonus);
}

void rate_moves(eval::Evaluator& evaluator, const Position& position, std::span<const Move> moves, int* out) {
  evaluator.leads_after(position, moves, out);
  const Rules& rules = position.rules();
  const Seat seat = position.turn();
  const bool is_last_round = position.move_number() >= rules.options().max_moves || position.awaits_last_reply();
  if (!is_last_round && position.is_calm()) return;
  const bool any_may_end =
      is_last_round || (rules.options().vacate != 0 && (position.army(seat) & rules.home(seat)).any());
  for (std::size_t i = 0; i < moves.size(); ++i)
    if (any_may_end || evaluator.distances().camps().has(moves[i].to))
      out[i] = end_value(evaluator, after(position, moves[i]), seat).value_or(out[i]);
}

void Repetitions::catch_up(const Game& game) {
  while (plies_seen_ <= std::ssize(game.moves())) {
    const Position& position = game.position_at(plies_seen_++);
    if (game.occurrences(position) < 2 || contains(position)) continue;
    positions_.push_back(position);
    key_ += scramble(position.key());
  }
}

std::optional<Move> Repetitions::drawing_move(const Position& position) const {
  const Seat seat = position.turn();
  for (const Position& earlier : positions_) {
    if (earlier.turn() == seat || earlier.army(1 - seat) != position.army(1 - seat)) continue;
    const Planes from = position.army(seat) - earlier.army(seat);
    const Planes to = earlier.army(seat) - position.army(seat);
    if (from.count() > 1) continue;
    const Move move = from.any() ? Move{*from.begin(), *to.begin()} : Move{};
    if (position.legal_moves().contains(move)) return move;
  }
  return {};
}

}  // namespace halma::search
