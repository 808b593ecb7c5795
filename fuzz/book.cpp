// The input is a book's file. It is read as it is, and again with its checksum made right.
#include "halma/book.hpp"

#include "book/builder.hpp"
#include "oracles.hpp"

namespace halma::fuzz {
namespace {

void check_book(const std::string& file) {
  const auto book = unless_refused<FileError>([&] { return Book(file); });
  if (!book) return;
  const std::string written = book->bytes();
  require(Book(written).bytes() == written, "a book reads back");
  Game game(book->rules().text());
  check_search(game, {.book = std::make_shared<const Book>(*book), .variety = 50});
  if (game.is_over()) return;
  for (const book::Task& task : book::Builder(book::read_graph(file, "the book")).next_tasks(game, 8))
    for (const Move move : task.moves) require(task.game.is_legal(move), "a search is asked for legal moves");
  for (const Move best : book->main_line(game)) {
    for (const BookMove& one : book->moves(game)) require(game.is_legal(one.move), "a book's move is legal");
    describe_book_moves(*book, game);
    game.push(best);
  }
}

}  // namespace

void test(std::string_view input) {
  check_book(std::string(input));
  if (const std::string mended = with_right_checksum(input); mended != input) check_book(mended);
}

}  // namespace halma::fuzz
