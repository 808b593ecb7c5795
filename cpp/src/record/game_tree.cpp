#include "halma/game_tree.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "halma/error.hpp"
#include "record/commands.hpp"

namespace halma {
namespace {

bool start_alike(const Game& one, const Game& other) {
  const Position& mine = one.position_at(0);
  const Position& theirs = other.position_at(0);
  return one.rules() == other.rules() && one.rules().variant().preset == other.rules().variant().preset &&
         mine.armies() == theirs.armies() && mine.turn() == theirs.turn() && mine.move_number() == theirs.move_number();
}

}  // namespace

GameTree::GameTree(Game main_line) : entries_(1), main_{kRoot}, cursor_(std::move(main_line)) {
  for (const Move move : cursor_.moves()) main_.push_back(cursor_at_ = append(cursor_at_, move));
}

const GameTree::Entry& GameTree::at(Node node) const {
  if (node < 0 || node >= std::ssize(entries_)) throw ArgumentError("the tree has no such node");
  if (entries_[node].removed) throw StateError("this move has been removed from its record");
  return entries_[node];
}

const Game& GameTree::game(Node node) const {
  at(node);
  std::vector<Node> way_down;
  while (node != cursor_at_) {
    if (entries_[node].ply > entries_[cursor_at_].ply) {
      way_down.push_back(std::exchange(node, entries_[node].parent));
    } else {
      cursor_.pop();
      cursor_at_ = entries_[cursor_at_].parent;
    }
  }
  for (; !way_down.empty(); way_down.pop_back()) {
    cursor_.push(entries_[way_down.back()].move);
    cursor_at_ = way_down.back();
  }
  return cursor_;
}

bool GameTree::is_plain() const {
  return !has_variations() && std::ranges::all_of(main_, [&](Node node) { return notes(node).marks.empty(); });
}

std::optional<Move> GameTree::move(Node node) const {
  return node == kRoot ? std::nullopt : std::optional(at(node).move);
}

std::optional<GameTree::Node> GameTree::parent(Node node) const {
  return node == kRoot ? std::nullopt : std::optional(at(node).parent);
}

std::vector<GameTree::Node> GameTree::children(Node node) const {
  std::vector<Node> found;
  for (Node one = at(node).first_child; one != kNone; one = entries_[one].next_sibling) found.push_back(one);
  return found;
}

bool GameTree::is_on_main_line(Node node) const { return ply(node) < std::ssize(main_) && main_[ply(node)] == node; }

void GameTree::set_comment(Node node, std::optional<std::string> comment) {
  claim_line(node);
  entries_[node].notes.comment = std::move(comment);
}

void GameTree::set_marks(Node node, Marks marks) {
  if (!move(node) && !marks.empty()) throw ArgumentError("a mark goes on a move, and the root has none");
  claim_line(node);
  Notes& notes = entries_[node].notes;
  notes.marks = std::move(marks);
  if (notes.annotation)
    notes.annotation = record::shared({notes.annotation->found, false, notes.annotation->added_line});
}

void GameTree::set_clock(Node node, std::optional<double> seconds) {
  if (!move(node) && seconds) throw ArgumentError("a clock time goes on a move, and the root has none");
  if (seconds && (std::isnan(*seconds) || *seconds < 0 || *seconds > record::kLongestClock))
    throw ArgumentError("a clock time has to be from 0 to 1,000,000,000 seconds");
  claim_line(node);
  entries_[node].notes.clock.reset();
  if (seconds) entries_[node].notes.clock.emplace(std::llround(1000 * *seconds));
}

GameTree::Node GameTree::add(Node parent, Move move) {
  game(parent).require_legal(move);
  claim_line(parent);
  const std::optional<Node> earlier = bring_back(parent, move);
  const Node node = earlier ? *earlier : append(parent, move);
  if (const auto aside = taken_back_.find(parent); aside != taken_back_.end()) {
    for (const Node other : std::exchange(aside->second.alternatives, {})) link(other);
  }
  if (parent == main_.back()) main_.push_back(node);
  return node;
}

GameTree::Node GameTree::play(Node parent, Move move) {
  for (const Node child : children(parent)) {
    if (entries_[child].move != move) continue;
    claim_line(child);
    return child;
  }
  return add(parent, move);
}

void GameTree::promote(Node node) {
  const std::optional<Node> above = parent(node);
  if (!above || entries_[*above].first_child == node) return;
  claim_line(node);
  unlink(node);
  entries_[node].next_sibling = std::exchange(entries_[*above].first_child, node);
  if (is_on_main_line(*above)) retrace_main_line(*above);
}

void GameTree::remove(Node node) {
  const std::optional<Node> above = parent(node);
  if (!above) throw StateError("the root is the first position, so it cannot be removed");
  const bool was_main = is_on_main_line(node);
  claim_line(node);
  unlink(node);
  set_removed(node, true);
  if (was_main) retrace_main_line(*above);
}

void GameTree::take_back(bool forget) {
  const Node node = main_.back();
  if (node == kRoot) throw StateError("there is no move to take back");
  const Node above = entries_[node].parent;
  for (const Node child : children(above)) {
    if (child != node) taken_back_[above].alternatives.push_back(child);
    unlink(child);
    set_removed(child, true);
  }
  main_.pop_back();
  // A search that pushes and pops millions of moves must not leave them all here.
  if (forget && node + 1 == std::ssize(entries_) && entries_[node].notes == Notes{} && !taken_back_.contains(node)) {
    game(above);
    entries_.pop_back();
  } else {
    taken_back_[above].played.push_back(node);
  }
}

void GameTree::set_main_line(const Game& game) {
  if (!start_alike(game, cursor_)) {
    for (const Node child : children(kRoot)) remove(child);
    taken_back_.clear();
    cursor_ = game;
    while (!cursor_.moves().empty()) cursor_.pop();
    cursor_at_ = kRoot;
  }
  const std::vector<Move>& moves = game.moves();
  std::size_t shared = 0;
  while (shared < moves.size() && shared + 1 < main_.size() && move(main_[shared + 1]) == moves[shared]) ++shared;
  while (main_.size() > shared + 1) take_back();
  for (const Move next : std::span(moves).subspan(shared)) add(main_.back(), next);
}

void GameTree::shrink() {
  cursor_ = Game(game(kRoot));
  entries_.shrink_to_fit();
}

GameTree::Node GameTree::append(Node parent, Move move) {
  const Node node = static_cast<Node>(entries_.size());
  entries_.push_back({.move = move, .ply = entries_[parent].ply + 1, .parent = parent});
  ++size_;
  link(node);
  return node;
}

std::optional<GameTree::Node> GameTree::bring_back(Node parent, Move move) {
  const auto aside = taken_back_.find(parent);
  if (aside == taken_back_.end()) return {};
  std::vector<Node>& played = aside->second.played;
  const auto found = std::ranges::find(played, move, [&](Node node) { return entries_[node].move; });
  if (found == played.end()) return {};
  const Node node = *found;
  played.erase(found);
  link(node);
  return node;
}

// Makes the node the last child of its parent.
void GameTree::link(Node node) {
  if (entries_[node].removed) set_removed(node, false);
  entries_[node].next_sibling = kNone;
  Entry& above = entries_[entries_[node].parent];
  (above.last_child == kNone ? above.first_child : entries_[above.last_child].next_sibling) = node;
  above.last_child = node;
}

void GameTree::unlink(Node node) {
  Entry& above = entries_[entries_[node].parent];
  Node before = kNone;
  for (Node one = above.first_child; one != node; one = entries_[one].next_sibling) before = one;
  (before == kNone ? above.first_child : entries_[before].next_sibling) = entries_[node].next_sibling;
  if (above.last_child == node) above.last_child = before;
}

// With all that follows it.
void GameTree::set_removed(Node node, bool removed) {
  for (std::vector<Node> waiting{node}; !waiting.empty(); size_ += removed ? -1 : 1) {
    Entry& entry = entries_[waiting.back()];
    waiting.pop_back();
    entry.removed = removed;
    for (Node below = entry.first_child; below != kNone; below = entries_[below].next_sibling) waiting.push_back(below);
  }
}

void GameTree::retrace_main_line(Node from) {
  main_.resize(ply(from) + 1);
  for (Node node = entries_[from].first_child; node != kNone; node = entries_[node].first_child) main_.push_back(node);
}

}  // namespace halma
