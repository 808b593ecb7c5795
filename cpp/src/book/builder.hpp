// Grows a book by drop-out expansion (T. Lincke, "Strategies for the Automatic Construction of Opening Books", 2000),
// and tallies games in it. Its caller runs the searches, wherever it likes.
#pragma once

#include <span>
#include <vector>

#include "book/graph.hpp"

namespace halma::book {

// The best few of these moves are wanted. The game has no history, so the result belongs to the position alone.
struct Task {
  Game game;
  std::vector<Move> moves;
};

struct ScoredMove {
  Move move;
  Score score;
};

class Builder {
 public:
  explicit Builder(Graph graph) : graph_(std::move(graph)) {}

  Graph& graph() { return graph_; }

  // The most urgent searches below the end of `line`, which is joined to the book first. There are fewer than `count`
  // where later ones depend on these, and none once all is proved. They depend on the book alone. Throws ArgumentError.
  std::vector<Task> next_tasks(const Game& line, std::size_t count);
  void add_search(const Game& game, std::span<const ScoredMove> scored, std::uint64_t nodes);
  // Counts its first plies. `winners` is empty for a draw, and absent for a game without a result.
  void add_game(const Game& game, const std::optional<std::vector<Seat>>& winners, int plies);

 private:
  Edge& edge(const Position& position, Move move);

  Graph graph_;
};

}  // namespace halma::book
