#include "search/multiplayer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "search/movepick.hpp"

namespace halma::search {
namespace {

constexpr int kRoundsRemembered = 8;

// About the bits that it takes to name the move, when the moves are listed from the best down.
int surprise(eval::Evaluator& evaluator, const Position& position, Move played) {
  const MoveList moves = position.legal_moves();
  std::array<int, kMaxMoves> leads;
  evaluator.leads_after(position, moves, leads.data());
  const int chosen = leads[std::ranges::find(moves, played) - moves.begin()];
  const auto better =
      std::ranges::count_if(std::span(leads).first(moves.size()), [&](int lead) { return lead > chosen; });
  return static_cast<int>(std::bit_width(static_cast<unsigned>(better)));
}

}  // namespace

OpponentModel::OpponentModel(const Game& game, const eval::Tables& tables, eval::Evaluator& evaluator)
    : evaluator_(evaluator) {
  const Rules& rules = game.rules();
  if (rules.players() <= 2 || !tables.network) return;
  handcrafted_.emplace(tables, game, eval::Style{.uses_network = false});
  const Seat mover = game.position().turn();
  const int plies = static_cast<int>(game.moves().size());
  std::array<int, kMaxSeats> case_for_handcrafted{};
  for (int ply = std::max(0, plies - kRoundsRemembered * rules.players()); ply < plies; ++ply) {
    const Position& position = game.position_at(ply);
    const Seat seat = position.turn();
    const Move move = game.moves()[ply];
    if (seat == mover || seat == rules.partner(mover)) continue;
    case_for_handcrafted[seat] += surprise(evaluator_, position, move) - surprise(*handcrafted_, position, move);
  }
  for (Seat seat = 0; seat < rules.players(); ++seat)
    if (case_for_handcrafted[seat] > 0) handcrafted_seats_ |= 1U << seat;
}

Move OpponentModel::likeliest_move(const Position& position, NodeCounter& counter) {
  const bool is_handcrafted = ((handcrafted_seats_ >> position.turn()) & 1U) != 0;
  MovePicker picker(position, handcrafted_ && is_handcrafted ? *handcrafted_ : evaluator_, 0);
  picker.open_stage(nullptr, false);
  counter.count(picker.rated());
  return picker.next().value_or(MovePicker::Pick{}).move;
}

}  // namespace halma::search
