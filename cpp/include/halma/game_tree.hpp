#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "halma/game.hpp"

namespace halma {

// The numbers of PGN's annotation glyphs: 1 to 6 are ! ? !! ?? !? ?!, and the others are written $n.
using Marks = std::vector<std::uint8_t>;

// Reads text such as "?! $14". Throws ArgumentError.
Marks parse_marks(std::string_view text);
std::string marks_text(const Marks& marks);

struct Notes {
  std::optional<std::string> comment;
  Marks marks;
};

// A game with its variations. A node is a position and the move that led to it, and its first child goes on with its
// line. A refused call changes nothing, and any call on a node that has been removed throws StateError.
class GameTree {
 public:
  // Never used again for another node.
  using Node = int;
  static constexpr Node kRoot = 0;

  explicit GameTree(Game main_line);

  const Game& main_line() const { return game_; }
  // By the number of plies played, so the root comes first.
  const std::vector<Node>& main_nodes() const { return main_; }
  // The number of moves, in all lines.
  int size() const { return size_; }
  bool has_variations() const { return size_ >= std::ssize(main_); }
  bool has_marks() const;

  // The root has neither.
  std::optional<Move> move(Node node) const;
  std::optional<Node> parent(Node node) const;
  std::vector<Node> children(Node node) const;
  std::optional<Node> child(Node node, Move move) const;
  int ply(Node node) const { return at(node).ply; }
  bool is_on_main_line(Node node) const;
  // The game up to this node.
  Game game(Node node) const;
  const Notes& notes(Node node) const { return at(node).notes; }
  void set_comment(Node node, std::optional<std::string> comment);
  // Throws ArgumentError for the root, which is no move.
  void set_marks(Node node, Marks marks);

  // A new last child, even if there is one with that move. Throws what Game::push does.
  Node add(Node parent, Move move);
  // Makes the node the first child of its parent.
  void promote(Node node);
  // With all that follows it. Throws StateError for the root.
  void remove(Node node);
  // Makes this game the main line. The moves that it has taken back are removed, and so is all that follows its end.
  void follow(const Game& game);

 private:
  friend class TreeBuilder;
  static constexpr Node kNone = -1;

  struct Entry {
    Move move{};
    bool removed = false;
    int ply = 0;
    Node parent = kNone;
    Node first_child = kNone;
    Node last_child = kNone;
    Node next_sibling = kNone;
    Notes notes{};
  };

  const Entry& at(Node node) const;
  Node append(Node parent, Move move);
  void unlink(Node node);
  void put_first(Node node);
  void discard(Node node);
  void cut_main_line(int plies);
  void retrace_main_line(Node from);

  Game game_;
  std::vector<Entry> entries_;
  std::vector<Node> main_;
  int size_ = 0;
};

// Takes back and plays as few moves as make `game` the same as `model`. Both have to have the same start.
void catch_up(Game& game, const Game& model);

}  // namespace halma
