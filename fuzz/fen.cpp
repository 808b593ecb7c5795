// The input is a line with a variant, and then a FEN.
#include "oracles.hpp"

void halma::fuzz::test(std::string_view input) {
  const auto rules = unless_refused<VariantError>([&] { return std::make_shared<const Rules>(take_line(input)); });
  if (!rules) return;
  const auto game = unless_refused<FenError>([&] { return Game(*rules, input); });
  if (!game) return;
  const Position& read = game->position();
  const Position again = parse_fen(**rules, fen(read));
  require(fen(again) == fen(read) && again.armies() == read.armies() && again.key() == read.key() &&
              again.is_over() == read.is_over(),
          "a FEN reads back");
  require(game->outcome().has_value() == game->legal_moves().empty(), "a game has either moves or an outcome");
  check_play(*game);
}
