#include "search/forecast.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace halma::search {
namespace {

constexpr int kRoundsRemembered = 8;

// About the bits that it takes to name the move, when the moves are listed from the best down.
int surprise(Evaluator& evaluator, const Position& position, Move played) {
  const MoveList moves = position.legal_moves();
  std::array<int, kMaxMoves> leads;
  evaluator.leads_after(position, moves, leads.data());
  const int chosen = leads[std::ranges::find(moves, played) - moves.begin()];
  const auto better =
      std::ranges::count_if(std::span(leads).first(moves.size()), [&](int lead) { return lead > chosen; });
  return static_cast<int>(std::bit_width(static_cast<unsigned>(better)));
}

}  // namespace

Forecast::Forecast(const Game& game, const Setting& setting, Evaluator& evaluator) : evaluator_(evaluator) {
  const Rules& rules = game.rules();
  if (rules.players() <= 2 || !setting.has_network()) return;
  plain_.emplace(setting.make_classic_evaluator());
  const Seat mover = game.position().turn();
  const int plies = static_cast<int>(game.moves().size());
  std::array<int, kMaxSeats> case_for_plain{};
  for (int ply = std::max(0, plies - kRoundsRemembered * rules.players()); ply < plies; ++ply) {
    const Position& position = game.position_at(ply);
    const Seat seat = position.turn();
    const Move move = game.moves()[ply];
    if (seat == mover || seat == rules.partner(mover)) continue;
    case_for_plain[seat] += surprise(evaluator_, position, move) - surprise(*plain_, position, move);
  }
  for (Seat seat = 0; seat < rules.players(); ++seat)
    if (case_for_plain[seat] > 0) plain_seats_ |= 1U << seat;
}

Guess Forecast::next_move(const Position& position) {
  const bool is_plain = ((plain_seats_ >> position.turn()) & 1U) != 0;
  return likeliest_move(position, plain_ && is_plain ? *plain_ : evaluator_);
}

}  // namespace halma::search
