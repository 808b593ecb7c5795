#include "boundary.hpp"
#include "halma/notation.hpp"
#include "halma/perft.hpp"
#include "halma/picking.hpp"
#include "halma/playout.hpp"

using namespace halma;
using namespace halma::c;

namespace {

void give_squares(int32_t* squares, size_t capacity, size_t* needed, const Game& game, std::span<const Square> found) {
  give_list(squares, capacity, needed, found, [&](Square square) { return game.rules().geometry().index(square); });
}

}  // namespace

halma_status halma_game_legal_moves(const halma_game* game, halma_move* moves, size_t capacity, size_t* needed) {
  return guarded([&] {
    const MoveList legal = listed_moves(game);
    give_moves(moves, capacity, needed, *game, legal);
  });
}

halma_status halma_game_moves_from(const halma_game* game, int32_t square, halma_move* moves, size_t capacity,
                                   size_t* needed) {
  return guarded([&] {
    const Square start = given_square(game, square);
    give_moves(moves, capacity, needed, *game, moves_from(*game, start));
  });
}

halma_status halma_game_forward_moves(const halma_game* game, halma_move* moves, size_t capacity, size_t* needed) {
  return guarded([&] {
    const MoveList legal = listed_moves(game);
    give_moves(moves, capacity, needed, *game, forward_moves(game->position(), legal));
  });
}

halma_status halma_game_onward_hops(const halma_game* game, const int32_t* chain, size_t length, int32_t* squares,
                                    size_t capacity, size_t* needed) {
  return guarded([&] {
    const Game& played = given(game, "game");
    std::vector<Square> so_far;
    for (const int32_t square : given_list(chain, length, "chain")) so_far.push_back(given_square(game, square));
    give_squares(squares, capacity, needed, played, onward_hops(played, so_far));
  });
}

halma_status halma_game_is_legal(const halma_game* game, halma_move move, int32_t* is_legal) {
  return guarded([&] {
    const std::optional<Move> read = move_of_code(given(game, "game").rules(), move);
    given(is_legal, "is_legal") = read && game->is_legal(*read) ? 1 : 0;
  });
}

halma_status halma_game_moves(const halma_game* game, halma_move* moves, size_t capacity, size_t* needed) {
  return guarded([&] {
    const Game& played = given(game, "game");
    give_moves(moves, capacity, needed, played, played.moves());
  });
}

halma_status halma_game_move_text(const halma_game* game, halma_move move, char* text, size_t size, size_t* needed) {
  return guarded([&] {
    const Move decoded = decode(given(game, "game"), move);
    give_text(text, size, needed, move_text(game->rules().geometry(), decoded));
  });
}

halma_status halma_game_parse_move(const halma_game* game, const char* text, halma_move* move) {
  return guarded([&] {
    const Move parsed = given(game, "game").parse_move(given_text(text, "text"));
    given(move, "move") = encode(*game, parsed);
  });
}

halma_status halma_game_path(const halma_game* game, halma_move move, int32_t* squares, size_t capacity,
                             size_t* needed) {
  return guarded([&] {
    const Move decoded = decode(given(game, "game"), move);
    game->require_legal(decoded);
    give_squares(squares, capacity, needed, *game, path(game->position(), decoded));
  });
}

halma_status halma_game_push(halma_game* game, halma_move move) {
  return guarded([&] { given(game, "game").push(decode(*game, move)); });
}

halma_status halma_game_push_text(halma_game* game, const char* text) {
  return guarded([&] { given(game, "game").push(given_text(text, "text")); });
}

halma_status halma_game_pop(halma_game* game, halma_move* move) {
  return guarded([&] {
    const Move last = given(game, "game").pop();
    if (move != nullptr) *move = encode(*game, last);
  });
}

halma_status halma_game_perft(const halma_game* game, int32_t depth, const halma_perft_options* options,
                              uint64_t* count) {
  return guarded([&] {
    // The callback may change the game, or free it.
    const std::shared_ptr<const Rules> rules = given(game, "game").shared_rules();
    const Position position = game->position();
    const halma_perft_options wanted = or_defaults(options);
    const Poll poll = stopping(wanted.should_stop, wanted.context);
    std::uint64_t& out = given(count, "count");
    out = perft(position, depth, {wanted.threads == 0 ? 1 : wanted.threads, true, poll, wanted.hash_mb});
  });
}

halma_status halma_game_playouts(const halma_game* game, int32_t count, const halma_playout_options* options,
                                 double* shares, size_t capacity, size_t* needed) {
  return guarded([&] {
    require_room(shares, capacity, needed, given(game, "game").rules().players());
    const auto [seed, should_stop, context] = or_defaults(options);
    give_list(shares, capacity, needed, playouts(*game, count, seed, stopping(should_stop, context)));
  });
}
