// The input is a variant's text.
#include "oracles.hpp"

void halma::fuzz::test(std::string_view input) {
  const auto rules = unless_refused<VariantError>([&] { return std::make_shared<const Rules>(input); });
  if (!rules) return;
  const Rules& read = **rules;
  const Rules again(read.text());
  require(again == read && again.text() == read.text(), "a variant's text reads back");
  const Rules canonical(read.variant().canonical_text());
  require(canonical == read && canonical.variant().canonical_text() == read.variant().canonical_text(),
          "the canonical text reads back");
  const Game game(*rules);
  require(Game(*rules, fen(game.position())).position().key() == game.position().key(), "the start's FEN reads back");
  check_play(game);
}
