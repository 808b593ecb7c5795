#include "record/tree_builder.hpp"

#include <utility>

#include "halma/error.hpp"
#include "halma/record.hpp"
#include "record/characters.hpp"
#include "record/marks.hpp"

namespace halma {

void add_line(std::optional<std::string>& comment, std::string_view line) {
  (comment ? comment->append("\n") : comment.emplace()).append(line);
}

bool TreeBuilder::has_no_move_yet() const {
  return node_ == (replaced_.empty() ? GameTree::kRoot : tree_.entries_[replaced_.back()].parent);
}

void TreeBuilder::play(std::string_view move) {
  if (tree_.size() == kMaxRecordPlies)
    throw FileError("a game has at most " + record::with_commas(kMaxRecordPlies) + " plies");
  tree_.game_.push(move);
  node_ = tree_.append(node_, game().moves().back());
  if (replaced_.empty()) tree_.main_.push_back(node_);
  if (preface_) tree_.set_comment(node_, std::exchange(preface_, {}));
}

void TreeBuilder::add_comment(std::string_view text) {
  add_line(depth() > 0 && has_no_move_yet() ? preface_ : tree_.entries_[node_].notes.comment, text);
}

void TreeBuilder::add_glyph(std::string_view glyph) {
  if (const auto number = record::mark_number(glyph); number && !has_no_move_yet()) {
    record::add_mark(tree_.entries_[node_].notes.marks, *number);
  } else {
    add_comment(glyph);
  }
}

void TreeBuilder::open_variation() {
  if (has_no_move_yet()) throw FileError("a variation in (brackets) has to follow the move that it replaces");
  if (depth() == kMaxVariationDepth)
    throw FileError("variations are nested at most " + std::to_string(kMaxVariationDepth) + " deep");
  replaced_.push_back(node_);
  node_ = tree_.entries_[node_].parent;
  tree_.game_.pop();
}

void TreeBuilder::close_variation() {
  if (replaced_.empty()) throw FileError("this ) closes no variation");
  node_ = replaced_.back();
  replaced_.pop_back();
  while (std::ssize(game().moves()) >= tree_.ply(node_)) tree_.game_.pop();
  tree_.game_.push(tree_.entries_[node_].move);
  if (preface_) add_comment(*std::exchange(preface_, {}));
}

}  // namespace halma
