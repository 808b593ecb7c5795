#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "bindings.hpp"
#include "halma/game_tree.hpp"

namespace halma::bindings {

// A tree, and the Python game that shows its main line. A change to either is made to the other within the same call,
// so no thread or Ctrl-C can come between them. One game may show several trees.
class ShownTree final : Game::Observer {
 public:
  using Node = GameTree::Node;

  explicit ShownTree(GameTree tree) : tree_(std::move(tree)) {}
  ~ShownTree() override { detach(); }
  ShownTree(const ShownTree&) = delete;
  ShownTree& operator=(const ShownTree&) = delete;

  const GameTree& tree() const { return tree_; }
  // For changes that leave the main line's moves alone.
  GameTree& notes() { return tree_; }
  // Python keeps these numbers, so the tree must not forget their nodes.
  Node named(Node node) {
    last_named_ = std::max(last_named_, node);
    return node;
  }

  void show_in(py::handle object) {
    std::shared_ptr<Game> game = game_in(object);
    if (!game) throw py::type_error("a tree is shown in a Game");
    tree_.set_main_line(*game);
    detach();
    game->add_observer(*this);
    game_ = std::move(game);
  }

  // `edit` may change the children of the node.
  template <typename Edit>
  void reshape(Node node, Edit edit) {
    const std::vector<Node>& main = tree_.main_nodes();
    const auto next = static_cast<std::size_t>(tree_.ply(node)) + 1;
    const auto main_child = [&] { return next < main.size() ? main[next] : GameTree::kRoot; };
    const Node before = main_child();
    edit(tree_);
    if (game_ == nullptr || main_child() == before) return;
    game_->remove_observer(*this);
    while (game_->moves().size() >= next) game_->pop();
    for (const Node one : std::span(main).subspan(next)) game_->push(tree_.move(one).value_or(Move{}));
    game_->add_observer(*this);
  }

 private:
  void on_push(Move move) override { tree_.add(tree_.main_nodes().back(), move); }
  void on_pop() override { tree_.take_back(tree_.main_nodes().back() > last_named_); }

  void detach() {
    if (game_ != nullptr) game_->remove_observer(*this);
  }

  GameTree tree_;
  Node last_named_ = GameTree::kRoot;
  std::shared_ptr<Game> game_;
};

}  // namespace halma::bindings
