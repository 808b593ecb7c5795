#include "record/tree_builder.hpp"

#include <utility>

#include "halma/error.hpp"
#include "halma/record.hpp"
#include "record/characters.hpp"
#include "record/commands.hpp"
#include "record/marks.hpp"
#include "record/tokens.hpp"

namespace halma {
namespace {

constexpr int kUsualPlies = 256;

// Returns false for what Game::push has to read from its text: a pass, or something to complain about.
bool read_chain(const Geometry& geometry, std::string_view move, std::vector<Square>& chain) {
  constexpr std::size_t kLongestName = 3;
  constexpr std::size_t kLongestChain = 64;
  chain.clear();
  for (std::size_t at = 0; at < move.size();) {
    const std::size_t start = at++;
    if (record::is_digit(move[start])) return false;  // its letter is not ASCII
    if (!record::is_letter(move[start])) continue;
    int rank = 0;
    for (; at < move.size() && record::is_digit(move[at]); ++at) {
      if (at - start == kLongestName) return false;
      rank = 10 * rank + move[at] - '0';
    }
    const auto square = geometry.at(Label{record::lower(move[start]) - 'a', rank - 1});
    if (!square || chain.size() == kLongestChain) return false;
    chain.push_back(*square);
  }
  return chain.size() > 1;
}

}  // namespace

TreeBuilder::TreeBuilder(Game start) : tree_(std::move(start)) {
  tree_.cursor_.reserve(kUsualPlies);
  tree_.entries_.reserve(kUsualPlies + 1);
}

void add_line(std::optional<std::string>& comment, std::string_view line) {
  (comment ? comment->append("\n") : comment.emplace()).append(line);
}

bool TreeBuilder::has_no_move_yet() const {
  return node_ == (replaced_.empty() ? GameTree::kRoot : tree_.entries_[replaced_.back()].parent);
}

void TreeBuilder::play(std::string_view move) {
  if (tree_.size() == kMaxRecordPlies)
    throw FileError("a game has at most " + record::with_commas(kMaxRecordPlies) + " plies");
  if (read_chain(game().rules().geometry(), move, chain_)) {
    tree_.cursor_.push_chain(chain_);
  } else {
    tree_.cursor_.push(record::spelt(move));
  }
  node_ = tree_.append(node_, game().moves().back());
  if (replaced_.empty()) tree_.main_.push_back(node_);
  if (preface_) tree_.set_comment(node_, std::exchange(preface_, {}));
}

void TreeBuilder::add_comment(std::string_view text) {
  add_line(depth() > 0 && has_no_move_yet() ? preface_ : tree_.entries_[node_].notes.comment, text);
}

std::optional<std::string> TreeBuilder::take_commands(std::string_view comment) {
  if (has_no_move_yet()) return std::string(comment);
  GameTree::Entry& entry = tree_.entries_[node_];
  return record::take_commands(comment, game().position_at(entry.ply - 1), entry.move, entry.notes);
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
  tree_.cursor_.pop();
}

void TreeBuilder::close_variation() {
  if (replaced_.empty()) throw FileError("this ) closes no variation");
  node_ = replaced_.back();
  replaced_.pop_back();
  while (std::ssize(game().moves()) >= tree_.ply(node_)) tree_.cursor_.pop();
  tree_.cursor_.push(tree_.entries_[node_].move);
  if (const auto said = std::exchange(preface_, {})) add_comment(*said);
}

GameTree TreeBuilder::finish() && {
  tree_.cursor_at_ = node_;
  return std::move(tree_);
}

}  // namespace halma
