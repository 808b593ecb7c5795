#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "halma/game_tree.hpp"

namespace halma {

// Adds a comment below any that is there.
void add_line(std::optional<std::string>& comment, std::string_view line);

// Grows a tree in the order of its text. The tree's own game walks into each variation and back, so a move costs the
// same wherever it stands. These throw FileError, or what Game::push does.
class TreeBuilder {
 public:
  explicit TreeBuilder(Game start);

  // Up to the last move of the line that is being read.
  const Game& game() const { return tree_.cursor_; }
  int depth() const { return static_cast<int>(replaced_.size()); }

  // Its squares with anything between them, or a pass.
  void play(std::string_view move);
  void add_comment(std::string_view text);
  // Gives the last move the commands in a comment that still has its escapes. Returns the rest, if there is any.
  std::optional<std::string> take_commands(std::string_view comment);
  // What is no mark on a move is kept as a comment.
  void add_glyph(std::string_view glyph);
  // An alternative to the last move.
  void open_variation();
  void close_variation();
  // No variation may be open.
  GameTree finish() &&;

 private:
  bool has_no_move_yet() const;

  GameTree tree_;
  GameTree::Node node_ = GameTree::kRoot;
  std::vector<GameTree::Node> replaced_;  // by each open variation
  std::vector<Square> chain_;
  std::optional<std::string> preface_;  // what is said before a variation's first move
};

}  // namespace halma
