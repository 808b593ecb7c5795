// The board and its pieces, square by square.
#include "boundary.hpp"
#include "halma/arrays.hpp"
#include "halma/symmetry.hpp"

using namespace halma;
using namespace halma::c;

namespace {

halma_square square_in(const Position& position, Square square) {
  const Rules& rules = position.rules();
  halma_square described{};
  fill(described.name, rules.geometry().name(square));
  described.x = rules.geometry().point(square).x;
  described.y = rules.geometry().point(square).y;
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    if (rules.home(seat).has(square)) described.home |= 1 << seat;
    if (rules.goal(seat).has(square)) described.goal |= 1 << seat;
  }
  described.piece = position.piece_at(square).value_or(HALMA_NONE);
  return described;
}

template <typename Item, typename Convert>
void give_by_square(Item* items, size_t capacity, size_t* needed, const halma_game* game, Convert convert) {
  give_list(items, capacity, needed, given(game, "game").rules().geometry().squares(), convert);
}

}  // namespace

halma_status halma_game_squares(const halma_game* game, halma_square* squares, size_t capacity, size_t* needed) {
  return guarded([&] {
    give_by_square(squares, capacity, needed, game, [&](Square square) { return square_in(game->position(), square); });
  });
}

halma_status halma_game_centres(const halma_game* game, halma_point* centres, size_t capacity, size_t* needed) {
  return guarded([&] {
    give_list(centres, capacity, needed, halma::centres(given(game, "game").rules().geometry()),
              [](const auto& centre) { return halma_point{centre[0], centre[1]}; });
  });
}

halma_status halma_game_neighbours(const halma_game* game, int32_t* squares, size_t capacity, size_t* needed) {
  return guarded([&] { give_list(squares, capacity, needed, neighbours(given(game, "game").rules().geometry())); });
}

halma_status halma_game_steps_to_goal(const halma_game* game, int32_t seat, int32_t* steps, size_t capacity,
                                      size_t* needed) {
  return guarded([&] {
    given_seat(game, seat);
    give_by_square(steps, capacity, needed, game,
                   [&](Square square) { return game->rules().steps_to_goal(seat, square); });
  });
}

halma_status halma_game_mirror_squares(const halma_game* game, int32_t* squares, size_t capacity, size_t* needed) {
  return guarded([&] {
    const Symmetry& mirror = given(game, "game").rules().mirror();
    give_by_square(squares, capacity, needed, game,
                   [&](Square square) { return game->rules().geometry().index(mirror(square)); });
  });
}

halma_status halma_game_piece_at(const halma_game* game, int32_t square, int32_t* seat) {
  return guarded([&] {
    const Square asked = given_square(game, square);
    given(seat, "seat") = game->position().piece_at(asked).value_or(HALMA_NONE);
  });
}

halma_status halma_game_pieces(const halma_game* game, int32_t* pieces, size_t capacity, size_t* needed) {
  return guarded([&] {
    give_by_square(pieces, capacity, needed, game, [](Square /*square*/) { return HALMA_NONE; });
    for (Seat seat = 0; seat < game->rules().players(); ++seat)
      for (const Square square : game->position().army(seat)) pieces[game->rules().geometry().index(square)] = seat;
  });
}

halma_status halma_game_bitboard(const halma_game* game, int32_t seat, halma_bitboard* pieces) {
  return guarded([&] {
    given_seat(game, seat);
    std::ranges::copy(bitboard(game->position(), seat).bits, given(pieces, "pieces").words);
  });
}
