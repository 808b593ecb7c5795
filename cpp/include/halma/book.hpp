#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "halma/engine.hpp"

namespace halma {

namespace book {
struct Graph;
}

inline constexpr int kMaxVariety = 10'000;

// The games that were added to a book and had a move, with their results for the mover. An unfinished one has none.
struct Tally {
  int games = 0;
  int wins = 0;
  int draws = 0;
  int losses = 0;
};

struct BookMove {
  Move move;
  // For the mover, backed up by minimax. Its plies_to_end is an upper bound. A move known only from games has none.
  std::optional<Score> score;
  Tally tally;
  // Of the opening that the move begins, or empty. It is a constant, and ends with a zero byte.
  std::string_view name;
  // In a symmetric position: it is the mirror image of the move before it in the list, and repeats that one's figures.
  bool is_mirror_image = false;
};

// An opening book for two players. It never changes, so any number of threads may use it at once.
class Book {
 public:
  // From the content of a file, which messages call by `name`. Throws FileError.
  explicit Book(std::string_view bytes, std::string_view name = "the book");
  // A shipped book by its name, or else a file by its path in UTF-8. Throws FileError. WebAssembly has neither.
  static Book open(std::string_view name_or_path);
  // The shipped book that fits these rules. Its file is cpp/books/NAME.book.
  static std::optional<std::string_view> shipped_name(const Rules& rules);

  const Rules& rules() const;
  std::uint64_t positions() const;
  // How much search it has had.
  std::uint64_t searches() const;
  std::uint64_t nodes() const;
  std::uint64_t games() const;
  // The content of its file.
  std::string bytes() const;

  // `win` and `first` do not matter, and nor does `max_moves` unless the pieces are counted there.
  bool fits(const Rules& rules) const;

  // The rest throws ArgumentError, naming both variants, unless the game's rules fit.
  // The best first, and then those without a score, the most played first. Empty outside the book.
  std::vector<BookMove> moves(const Game& game) const;
  // The best moves in turn, for as long as the book has searched, and without repeating a position.
  std::vector<Move> main_line(const Game& game) const;
  // A move to play, and the main line after it. It is at most `variety` hundredths of a move worse than the best, and
  // the seed chooses among those. Without variety it is always the best. Nothing where the book has not searched.
  std::optional<Line> choose(const Game& game, int variety, std::uint64_t seed) const;

 private:
  std::shared_ptr<const book::Graph> graph_;
};

// The variant, the size and how much search it has had, as JSON.
std::string describe_book(const Book& book);
// Book::moves as JSON. docs/books.md lists the fields of both.
std::string describe_book_moves(const Book& book, const Game& game);

}  // namespace halma
