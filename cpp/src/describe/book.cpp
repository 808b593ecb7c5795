#include "halma/book.hpp"

#include "describe/json.hpp"
#include "halma/notation.hpp"

namespace halma {

using describe::Json;

std::string describe_book(const Book& book) {
  return Json::object()
      .set("variant", book.rules().text())
      .set("positions", book.positions())
      .set("searches", book.searches())
      .set("nodes", book.nodes())
      .set("games", book.games())
      .text();
}

std::string describe_book_moves(const Book& book, const Game& game) {
  const Geometry& geometry = game.rules().geometry();
  const auto score = [](const Score& known) {
    return Json::object()
        .set("lead", known.lead / 100.0)
        .set("plies_to_end", known.plies_to_end)
        .set("expectation", known.expectation);
  };
  const auto row = [&](const BookMove& one) {
    return Json::object()
        .set("move", move_text(geometry, one.move))
        .set("path", Json::list(path(game.position(), one.move), [&](Square square) { return geometry.name(square); }))
        .set("score", one.score ? score(*one.score) : Json())
        .set("games", one.tally.games)
        .set("wins", one.tally.wins)
        .set("draws", one.tally.draws)
        .set("losses", one.tally.losses)
        .set("name", one.name.empty() ? Json() : one.name)
        .set("is_mirror_image", one.is_mirror_image);
  };
  return Json::list(book.moves(game), row).text();
}

}  // namespace halma
