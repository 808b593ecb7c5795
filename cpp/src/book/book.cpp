#include "halma/book.hpp"

#include <algorithm>
#include <functional>

#include "book/graph.hpp"
#include "book/names.hpp"
#include "book/shipped.hpp"
#include "halma/error.hpp"
#include "support/files.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace halma {
namespace {

// The scored moves that are within `variety` of the best, and lead to a position that the game has not had.
std::vector<BookMove> playable(std::vector<BookMove> moves, const Game& game, int variety) {
  const std::optional<Score> best = moves.empty() ? std::nullopt : moves.front().score;
  std::erase_if(moves, [&](const BookMove& one) {
    if (!best || !one.score || one.score->plies_to_end != best->plies_to_end) return true;
    Position after = game.position();
    after.play(one.move);
    return one.score->lead < best->lead - variety || game.occurrences(after) > 0;
  });
  return moves;
}

}  // namespace

Book::Book(std::string_view bytes, std::string_view name)
    : graph_(std::make_shared<const book::Graph>(book::read_graph(bytes, name))) {}

#ifndef __EMSCRIPTEN__  // which has no files
Book Book::open(std::string_view name_or_path) {
  std::vector<std::string> shipped;
  for (const eval::BuiltIn& file : book::shipped_books())
    if (shipped.emplace_back(book::preset_of(file)) == name_or_path) return Book(file.bytes);
  const std::filesystem::path path = utf8_path(name_or_path);
  const std::string name = path_text(path);
  if (!is_there(path))
    throw FileError("there is no book " + name + "; the shipped books are " + text::join(shipped, ", "));
  const InputFile file(path);
  if (file.size() > book::kLargestBook) throw FileError(name + " is too large for a book, which has at most 256 MiB");
  std::string bytes(file.size(), '\0');
  file.read(0, std::as_writable_bytes(std::span(bytes)));
  return Book(bytes, name);
}
#endif

std::optional<std::string_view> Book::shipped_name(const Rules& rules) {
  for (const eval::BuiltIn& file : book::shipped_books())
    if (book::fits(Rules(book::preset_of(file)), rules)) return book::preset_of(file);
  return {};
}

const Rules& Book::rules() const { return *graph_->rules; }
std::uint64_t Book::positions() const { return graph_->by_key.size(); }
std::uint64_t Book::searches() const { return graph_->searches; }
std::uint64_t Book::nodes() const { return graph_->nodes; }
std::uint64_t Book::games() const { return graph_->games; }
std::string Book::bytes() const { return write_graph(*graph_); }
bool Book::fits(const Rules& rules) const { return book::fits(*graph_->rules, rules); }

std::vector<BookMove> Book::moves(const Game& game) const {
  graph_->require_fit(game.rules());
  if (game.is_over()) return {};
  const book::Canonical canonical(rules(), game.position());
  const book::Node* node = graph_->find(canonical.key());
  if (node == nullptr) return {};
  std::vector<BookMove> moves;
  for (const book::Edge& edge : node->edges) {
    const Move move = canonical.played(edge.move);
    if (!game.is_legal(move) || (!edge.score && edge.tally.games == 0)) continue;
    BookMove listed{move, edge.score, edge.tally, book::opening_name(game.position(), move)};
    moves.push_back(listed);
    if (const auto image = canonical.mirror_image(edge.move)) {
      listed.move = *image, listed.is_mirror_image = true;
      moves.push_back(listed);
    }
  }
  std::ranges::stable_sort(moves, std::greater(), [](const BookMove& one) {
    return std::tuple(one.score.has_value(), book::rank(one.score.value_or(Score{})), one.tally.games);
  });
  // Another way to win or another move limit may change how the game ends.
  const Options& options = game.rules().options();
  if (options.win != rules().options().win || options.max_moves != rules().options().max_moves) {
    for (BookMove& one : moves)
      if (one.score) one.score->plies_to_end.reset();
  }
  return moves;
}

std::vector<Move> Book::main_line(const Game& game) const {
  std::vector<Move> line;
  for (Game ahead = game;; ahead.push(line.back())) {
    const std::vector<BookMove> best = playable(moves(ahead), ahead, 0);
    if (best.empty()) return line;
    line.push_back(best.front().move);
  }
}

std::optional<Line> Book::choose(const Game& game, int variety, std::uint64_t seed) const {
  const std::vector<BookMove> good = playable(moves(game), game, variety);
  // A search may find a move that the book has left out.
  if (good.empty() || good.front().score.value_or(Score{}).plies_to_end.value_or(0) < 0) return {};
  const BookMove& chosen = good[variety == 0 ? 0 : Random(seed).below(static_cast<int>(good.size()))];
  Game after = game;
  after.push(chosen.move);
  Line line{chosen.score.value_or(Score{}), main_line(after)};
  line.pv.insert(line.pv.begin(), chosen.move);
  return line;
}

}  // namespace halma
