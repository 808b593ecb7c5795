#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "halma/game.hpp"
#include "halma/review.hpp"

namespace halma {

// The numbers of PGN's annotation glyphs: 1 to 6 are ! ? !! ?? !? ?!, and the others are written $n.
using Marks = std::vector<std::uint8_t>;

// Reads text such as "?! $14". Throws ArgumentError.
Marks parse_marks(std::string_view text);
std::string marks_text(const Marks& marks);

// What a review found at a move, and what it added to the tree. An addition that the user has touched is the user's.
struct Annotation {
  ReviewedMove found;
  bool added_mark = false;
  bool added_line = false;
};

struct Notes {
  std::optional<std::string> comment;
  Marks marks;
  // The mover's time left after the move.
  std::optional<std::chrono::milliseconds> clock;
  std::shared_ptr<const Annotation> annotation;

  bool operator==(const Notes&) const = default;
};

// A game with its variations. A node is a position and the move that led to it, and its first child goes on with its
// line. A refused call changes nothing, and any call on a node that has been removed throws StateError.
//
// The nodes are all of its state. Positions come from one game that walks to wherever it is needed, so even a const
// tree is for one thread at a time.
class GameTree {
 public:
  // Never used again for another node.
  using Node = int;
  static constexpr Node kRoot = 0;

  explicit GameTree(Game main_line);

  const Rules& rules() const { return cursor_.rules(); }
  // The game up to this node, which lasts until the next call of the tree. It costs the distance from the last such
  // node.
  const Game& game(Node node) const;
  const Game& main_line() const { return game(main_.back()); }
  // By the number of plies played, so the root comes first.
  const std::vector<Node>& main_nodes() const { return main_; }
  // The number of moves, in all lines.
  int size() const { return size_; }
  bool has_variations() const { return size_ >= std::ssize(main_); }
  // Whether it has no variations and no marks.
  bool is_plain() const;

  // The root has neither.
  std::optional<Move> move(Node node) const;
  std::optional<Node> parent(Node node) const;
  std::vector<Node> children(Node node) const;
  int ply(Node node) const { return at(node).ply; }
  bool is_on_main_line(Node node) const;
  const Notes& notes(Node node) const { return at(node).notes; }
  void set_comment(Node node, std::optional<std::string> comment);
  // These two throw ArgumentError for the root, which is no move.
  void set_marks(Node node, Marks marks);
  void set_clock(Node node, std::optional<double> seconds);

  // Takes the place of an earlier review of the main line's first moves. A bad move gets a mark unless it has one, and
  // the best line as a variation unless its move is there. Throws ArgumentError for a review of other moves.
  void annotate(std::span<const ReviewedMove> review);
  // As far as the main line is annotated. A best line has at most 8 plies, and the line of a played move only that.
  std::vector<ReviewedMove> review() const;
  // From every line, and with the marks and variations that are still its own.
  void remove_review();

  // A new last child, even if there is one with that move. Throws what Game::push does.
  Node add(Node parent, Move move);
  // The child with that move, which is added if there is none.
  Node play(Node parent, Move move);
  // Makes the node the first child of its parent.
  void promote(Node node);
  // With all that follows it. Throws StateError for the root.
  void remove(Node node);
  // Removes the last move of the main line, and so its alternatives too. Those come back when any move is added in its
  // place, and the move itself with its notes when it is played again. If the caller has kept no trace of the node,
  // `forget` frees it unless it has something to bring back. Throws StateError if there is no move.
  void take_back(bool forget = false);
  // Takes back and adds as few moves as make this game the main line. Another first position removes every move.
  void set_main_line(const Game& game);
  // Frees the positions, which are most of its memory, until they are needed again.
  void shrink();

 private:
  friend class TreeBuilder;
  friend void restore_commands(GameTree& tree, Node node, std::string_view commands);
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

  // Former children of a node.
  struct TakenBack {
    std::vector<Node> played;
    std::vector<Node> alternatives;
  };

  const Entry& at(Node node) const;
  Node append(Node parent, Move move);
  std::optional<Node> bring_back(Node parent, Move move);
  void link(Node node);
  void unlink(Node node);
  void set_removed(Node node, bool removed);
  void retrace_main_line(Node from);
  void annotate(Node node, ReviewedMove found);
  void remove_annotation(Node node);
  void claim_line(Node node);

  std::vector<Entry> entries_;
  std::vector<Node> main_;
  std::map<Node, TakenBack> taken_back_;
  int size_ = 0;
  mutable Game cursor_;
  mutable Node cursor_at_ = kRoot;
};

// A move's clock and annotation, as a record's text has them: "[%clk 0:04:58]". Empty if it has neither.
std::string commands_text(const GameTree& tree, GameTree::Node node);
// Throws ArgumentError for any other text.
void restore_commands(GameTree& tree, GameTree::Node node, std::string_view commands);

}  // namespace halma
