#include "search/multiplayer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "search/movepick.hpp"

namespace halma::search {
namespace {

constexpr int kRoundsRemembered = 6;
constexpr std::size_t kStyles = 3;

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

OpponentModel::OpponentModel(const Game& game, const eval::Tables& tables, const eval::Evaluator& evaluator) {
  const Rules& rules = game.rules();
  if (rules.players() <= 2) return;
  styles_.reserve(kStyles);
  styles_.emplace_back(tables, game, eval::Style{}, evaluator.shared_model());
  styles_.emplace_back(tables, game, eval::Style{.minds_rivals = false}, evaluator.shared_model());
  styles_.emplace_back(tables, game, eval::Style{.uses_network = false, .minds_rivals = false});
  const Seat mover = game.position().turn();
  const int plies = static_cast<int>(game.moves().size());
  std::array<std::array<int, kStyles>, kMaxSeats> surprises{};
  for (int ply = std::max(0, plies - kRoundsRemembered * rules.players()); ply < plies; ++ply) {
    const Position& position = game.position_at(ply);
    const Seat seat = position.turn();
    if (seat == mover || seat == rules.partner(mover)) continue;
    for (std::size_t style = 0; style < kStyles; ++style)
      surprises[seat][style] += surprise(styles_[style], position, game.moves()[ply]);
  }
  for (Seat seat = 0; seat < rules.players(); ++seat)
    style_of_[seat] = std::ranges::min_element(surprises[seat]) - surprises[seat].begin();
}

std::uint64_t OpponentModel::key() const {
  std::uint64_t key = 0;
  for (const std::size_t style : style_of_) key = key * kStyles + style;
  return key;
}

Move OpponentModel::likeliest_move(const Position& position, NodeCounter& counter) {
  MovePicker picker(position, styles_[style_of_[position.turn()]], 0);
  picker.open_stage(nullptr, false);
  counter.count(picker.rated());
  return picker.next().value_or(MovePicker::Pick{}).move;
}

}  // namespace halma::search
