#include "halma/book.hpp"

#include "boundary.hpp"
#include "results.hpp"

using namespace halma;
using namespace halma::c;

halma_status halma_book_new(const void* content, size_t size, halma_book** book) {
  return give_new(book, "book",
                  [&] { return new halma_book{Book({&given(static_cast<const char*>(content), "content"), size})}; });
}

#ifndef __EMSCRIPTEN__  // which has no files
halma_status halma_book_open(const char* name_or_path, halma_book** book) {
  return give_new(book, "book", [&] { return new halma_book{Book::open(given_text(name_or_path, "name_or_path"))}; });
}
#endif

void halma_book_free(halma_book* book) { delete book; }  // NOLINT(misc-const-correctness)

halma_status halma_game_shipped_book(const halma_game* game, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, Book::shipped_name(given(game, "game").rules()).value_or("")); });
}

halma_status halma_book_fits(const halma_book* book, const halma_game* game, int32_t* fits) {
  return guarded([&] { given(fits, "fits") = given(book, "book").fits(given(game, "game").rules()) ? 1 : 0; });
}

halma_status halma_book_moves(const halma_book* book, const halma_game* game, halma_book_move* moves, size_t capacity,
                              size_t* needed) {
  return guarded([&] {
    give_list(moves, capacity, needed, given(book, "book").moves(given(game, "game")), [&](const BookMove& one) {
      const auto [games, wins, draws, losses] = one.tally;
      return halma_book_move{
          convert(one.score.value_or(Score{})),
          one.name.empty() ? "" : one.name.data(),  // NOLINT(bugprone-suspicious-stringview-data-usage)
          encode(*game, one.move),
          one.score ? 1 : 0,
          games,
          wins,
          draws,
          losses,
          one.is_mirror_image ? 1 : 0};
    });
  });
}

halma_status halma_book_main_line(const halma_book* book, const halma_game* game, halma_move* moves, size_t capacity,
                                  size_t* needed) {
  return guarded([&] {
    const std::vector<Move> line = given(book, "book").main_line(given(game, "game"));
    give_moves(moves, capacity, needed, *game, line);
  });
}

halma_status halma_book_describe(const halma_book* book, char* text, size_t size, size_t* needed) {
  return guarded([&] { give_text(text, size, needed, describe_book(given(book, "book"))); });
}

halma_status halma_book_describe_moves(const halma_book* book, const halma_game* game, char* text, size_t size,
                                       size_t* needed) {
  return guarded([&] { give_text(text, size, needed, describe_book_moves(given(book, "book"), given(game, "game"))); });
}
