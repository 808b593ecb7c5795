#include "halma/game_tree.hpp"

#include <algorithm>
#include <utility>

#include "halma/error.hpp"

namespace halma {
namespace {

int shared_plies(const Game& one, const Game& other) {
  return static_cast<int>(std::ranges::mismatch(one.moves(), other.moves()).in1 - one.moves().begin());
}

bool start_alike(const Game& one, const Game& other) {
  const Position& mine = one.position_at(0);
  const Position& theirs = other.position_at(0);
  return one.rules() == other.rules() && one.rules().variant().preset == other.rules().variant().preset &&
         mine.armies() == theirs.armies() && mine.turn() == theirs.turn() && mine.move_number() == theirs.move_number();
}

}  // namespace

void catch_up(Game& game, const Game& model) {
  const int shared = shared_plies(game, model);
  while (std::ssize(game.moves()) > shared) game.pop();
  for (int ply = shared; ply < std::ssize(model.moves()); ++ply) game.push(model.moves()[ply]);
}

GameTree::GameTree(Game main_line) : game_(std::move(main_line)), entries_(1), main_{kRoot} {
  for (const Move move : game_.moves()) main_.push_back(append(main_.back(), move));
}

const GameTree::Entry& GameTree::at(Node node) const {
  if (node < 0 || node >= std::ssize(entries_)) throw ArgumentError("the tree has no such node");
  if (entries_[node].removed) throw StateError("this move has been removed from its record");
  return entries_[node];
}

bool GameTree::has_marks() const {
  return std::ranges::any_of(entries_, [](const Entry& entry) { return !entry.notes.marks.empty(); });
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

std::optional<GameTree::Node> GameTree::child(Node node, Move move) const {
  for (const Node one : children(node))
    if (entries_[one].move == move) return one;
  return {};
}

bool GameTree::is_on_main_line(Node node) const { return ply(node) < std::ssize(main_) && main_[ply(node)] == node; }

Game GameTree::game(Node node) const {
  std::vector<Move> aside;
  for (; !is_on_main_line(node); node = entries_[node].parent) aside.push_back(entries_[node].move);
  Game game = game_;
  while (std::ssize(game.moves()) > ply(node)) game.pop();
  for (; !aside.empty(); aside.pop_back()) game.push(aside.back());
  return game;
}

void GameTree::set_comment(Node node, std::optional<std::string> comment) {
  at(node);
  entries_[node].notes.comment = std::move(comment);
}

void GameTree::set_marks(Node node, Marks marks) {
  if (!move(node) && !marks.empty()) throw ArgumentError("a mark goes on a move, and the root has none");
  entries_[node].notes.marks = std::move(marks);
}

GameTree::Node GameTree::add(Node parent, Move move) {
  if (parent != main_.back()) {
    game(parent).require_legal(move);
    return append(parent, move);
  }
  game_.push(move);
  return main_.emplace_back(append(parent, move));
}

void GameTree::promote(Node node) {
  const std::optional<Node> above = parent(node);
  if (!above) return;
  put_first(node);
  if (is_on_main_line(*above)) retrace_main_line(*above);
}

void GameTree::remove(Node node) {
  const std::optional<Node> above = parent(node);
  if (!above) throw StateError("the root is the first position, so it cannot be removed");
  const bool was_main = is_on_main_line(node);
  discard(node);
  if (was_main) retrace_main_line(*above);
}

void GameTree::follow(const Game& game) {
  if (!start_alike(game, game_)) {
    for (const Node one : children(kRoot)) discard(one);
    main_.resize(1);
    game_ = game;
    while (!game_.moves().empty()) game_.pop();
  }
  const int shared = shared_plies(game, game_);
  if (shared + 1 < std::ssize(main_)) discard(main_[shared + 1]);
  cut_main_line(shared);
  for (int ply = shared; ply < std::ssize(game.moves()); ++ply) put_first(add(main_.back(), game.moves()[ply]));
  for (const Node one : children(main_.back())) discard(one);
}

GameTree::Node GameTree::append(Node parent, Move move) {
  const Node node = static_cast<Node>(entries_.size());
  entries_.push_back({.move = move, .ply = entries_[parent].ply + 1, .parent = parent});
  Entry& above = entries_[parent];
  (above.last_child == kNone ? above.first_child : entries_[above.last_child].next_sibling) = node;
  above.last_child = node;
  ++size_;
  return node;
}

void GameTree::unlink(Node node) {
  Entry& above = entries_[entries_[node].parent];
  Node before = kNone;
  for (Node one = above.first_child; one != node; one = entries_[one].next_sibling) before = one;
  (before == kNone ? above.first_child : entries_[before].next_sibling) = entries_[node].next_sibling;
  if (above.last_child == node) above.last_child = before;
}

void GameTree::put_first(Node node) {
  unlink(node);
  Entry& above = entries_[entries_[node].parent];
  entries_[node].next_sibling = std::exchange(above.first_child, node);
  if (above.last_child == kNone) above.last_child = node;
}

void GameTree::discard(Node node) {
  unlink(node);
  for (std::vector<Node> doomed{node}; !doomed.empty(); --size_) {
    const Node one = doomed.back();
    doomed.pop_back();
    for (const Node below : children(one)) doomed.push_back(below);
    entries_[one] = {.removed = true};
  }
}

void GameTree::cut_main_line(int plies) {
  for (; std::ssize(game_.moves()) > plies; main_.pop_back()) game_.pop();
}

void GameTree::retrace_main_line(Node from) {
  cut_main_line(ply(from));
  for (Node node = entries_[from].first_child; node != kNone; node = entries_[node].first_child) {
    game_.push(entries_[node].move);
    main_.push_back(node);
  }
}

}  // namespace halma
