#include "search/ending.hpp"

#include <algorithm>

#include "eval/value.hpp"
#include "support/random.hpp"

namespace halma::search {

using eval::kWin;

std::optional<int> settled_value(const Position& position, Seat seat, int ply) {
  if (position.has_won(seat)) return kWin - ply;
  const Rules& rules = position.rules();
  if (rules.players() == 2) {
    if (!position.is_over()) return {};
    return position.has_won(1 - seat) ? ply - kWin : 0;
  }
  if (!position.is_over() && (position.is_playing(seat) || position.is_playing(rules.partner(seat)))) return {};
  // Whoever plays on for a place still wants to arrive soon.
  return rules.options().play_on && position.has_arrived(seat) ? kWin - ply : ply - kWin;
}

int value_at_limit(const Position& position, Seat seat, int ply) {
  const std::optional<Seat> winner = position.winner_at_limit();
  if (!winner) return 0;
  return *winner == seat ? kWin - ply : ply - kWin;
}

std::optional<int> foregone_value(const Position& position, Seat seat, int ply) {
  // Only the search knows whether a repetition comes first, so this is no more than a large lead.
  if (position.rules().players() == 2 && !position.is_over() && is_past_move_limit(position))
    return std::clamp(value_at_limit(position, seat, ply), -eval::kLargestLead, eval::kLargestLead);
  if (!position.awaits_last_reply()) return settled_value(position, seat, ply);
  for (const Move reply : position.legal_moves()) {
    Position end = position;
    end.play(reply);
    if (!end.has_won(seat)) return 0;
  }
  return kWin - ply - 1;
}

bool is_timed(const Position& position) {
  const Options& options = position.rules().options();
  return position.move_number() <= options.vacate || position.move_number() + eval::kMaxPly / 2 > options.max_moves;
}

void Repetitions::catch_up(const Game& game) {
  while (plies_seen_ <= std::ssize(game.moves())) {
    const Position& position = game.position_at(plies_seen_++);
    if (game.occurrences(position) < 2) continue;
    if (std::ranges::find(positions_, position.key(), &Position::key) != positions_.end()) continue;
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
