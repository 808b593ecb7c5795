#pragma once

#include <cstdint>

#include "eval/close_fight.hpp"
#include "eval/quantised.hpp"
#include "halma/game.hpp"

namespace halma::train {

// A board as the network sees it, and what the network should have said. docs/data-formats.md gives the stored form.
struct Sample {
  Planes own;  // here a "square" is the number of a cell
  Planes others;
  float moves_to_go = 0;
  std::int16_t lead = 0;         // the search's, in hundredths of a move
  std::uint8_t half_points = 1;  // how the game ended for this seat
  std::uint8_t moves_next = 0;
};

static_assert(sizeof(Sample) == 72);

// In a close fight: the result that a lead in moves foretells, in units that make a sure win as large as its score.
inline float result_target(double lead) {
  return static_cast<float>(eval::expected_result(lead) * eval::kSureWin / eval::kMove);
}

// The seat's view before move `ply` of a game that has been played. `lead` is that of the seat to move.
inline Sample make_sample(const eval::Quantised& network, const Game& game, int ply, Seat seat, float moves_to_go,
                          int lead) {
  const Position& position = game.position_at(ply);
  Sample sample{.own = {}, .others = {}, .moves_to_go = moves_to_go, .lead = static_cast<std::int16_t>(lead)};
  sample.moves_next = seat == position.turn() ? 1 : 0;
  const auto cell_of = [&](Square square) { return static_cast<Square>(network.spots[seat][square].cell); };
  for (const Square square : position.army(seat)) sample.own.add(cell_of(square));
  for (const Square square : position.occupied() - position.army(seat)) sample.others.add(cell_of(square));
  const Position& end = game.position();
  bool is_won = false;
  for (Seat any = 0; any < game.rules().players(); ++any) is_won = is_won || end.has_won(any);
  if (is_won) sample.half_points = end.has_won(seat) ? 2 : 0;
  return sample;
}

}  // namespace halma::train
