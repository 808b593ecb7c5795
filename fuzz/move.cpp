// The input is a line with a variant, a line with a FEN, and then a move to a line.
#include "oracles.hpp"

void halma::fuzz::test(std::string_view input) {
  const std::string_view variant = take_line(input);
  auto game = unless_refused<Error>([&] { return Game(variant, take_line(input)); });
  while (game && !game->is_over() && !input.empty()) {
    const auto move = unless_refused<MoveError>([&] { return game->parse_move(take_line(input)); });
    if (!move) continue;
    require(game->is_legal(*move), "the generator knows every move that the parser takes");
    if (!move->is_pass()) {
      const std::string chain = chain_text(game->rules().geometry(), path(game->position(), *move));
      require(game->parse_move(chain) == *move, "a chain reads back");
    }
    game->push(*move);
  }
}
