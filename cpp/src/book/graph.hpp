// What a book holds: positions, joined by their moves. Transpositions meet, so it is no tree, and it can have cycles.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "halma/book.hpp"
#include "halma/symmetry.hpp"

namespace halma::book {

inline constexpr std::string_view kBookMagic = "HALMBOOK";
// Expectations are multiples of one over this, so that taking one from 1 is exact.
inline constexpr int kExpectationUnits = 1024;
inline constexpr std::uint64_t kLargestBook = 1 << 28;
inline constexpr int kMaxWeight = 10'000;

struct Edge {
  // As in the canonical one of the position's two images.
  Move move;
  std::optional<Score> searched{};
  // From back_up.
  std::optional<Score> score{};
  Tally tally{};
};

struct Node {
  bool is_searched() const;

  std::vector<Edge> edges;
  // From back_up. No move that the searches have left out is better than the worst that they scored, so that score
  // stands in for them, and may be the position's value.
  std::optional<Score> left_out;
  Score value;
};

// How a book is grown.
struct Growth {
  // Of each search.
  std::uint64_t nodes = 2'000'000;
  // A line that gives up a whole move ends this many plies sooner than the main line.
  int weight = 50;
};

// Higher is better, and the opponent's order is exactly the reverse.
std::tuple<int, int, double> rank(const Score& score);

// A position as the book stores it: with the book's first seat, and as the canonical one of its mirror images.
class Canonical {
 public:
  Canonical(const Rules& book_rules, const Position& position);

  std::uint64_t key() const { return key_; }
  // In a symmetric position a move and its mirror image are stored as one.
  Move stored(Move played) const;
  Move played(Move stored) const;
  // The other move that is stored as this one.
  std::optional<Move> mirror_image(Move stored) const;

 private:
  const Rules& rules_;
  bool is_turned_;
  std::uint64_t key_;
  bool is_mirrored_;
  bool is_symmetric_;
};

struct Graph {
  // Throws ArgumentError unless there are two players.
  explicit Graph(std::shared_ptr<const Rules> book_rules);

  void require_fit(const Rules& other) const;
  const Node* find(std::uint64_t key) const;
  // Gives each move the minimax score of what the book has below it. Play that never leaves a cycle is a draw.
  void back_up();

  std::shared_ptr<const Rules> rules;
  std::map<std::uint64_t, Node> by_key;
  Growth growth;
  std::uint64_t searches = 0;
  std::uint64_t nodes = 0;
  std::uint64_t games = 0;
};

bool fits(const Rules& book_rules, const Rules& other);

// docs/data-formats.md gives the layout. The reader throws FileError.
Graph read_graph(std::string_view bytes, std::string_view name);
std::string write_graph(const Graph& graph);

}  // namespace halma::book
