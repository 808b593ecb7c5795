// The input is the text of records, move lists or FENs.
#include "halma/record.hpp"

#include "oracles.hpp"

namespace halma::fuzz {
namespace {

// Every line is legal, and the first children are the main line.
void check_tree(const GameTree& tree) {
  std::vector<GameTree::Node> nodes{GameTree::kRoot};
  for (std::size_t next = 0; next < nodes.size(); ++next) {
    const std::vector<GameTree::Node> children = tree.children(nodes[next]);
    if (children.empty())
      require(std::ssize(tree.game(nodes[next]).moves()) == tree.ply(nodes[next]), "a line replays");
    for (const GameTree::Node child : children) {
      require(tree.parent(child) == nodes[next], "a child knows its parent");
      require(tree.is_on_main_line(child) == (tree.is_on_main_line(nodes[next]) && child == children[0]),
              "the main line goes through first children");
      nodes.push_back(child);
    }
  }
  require(std::ssize(nodes) == tree.size() + 1, "every move is counted");
  require(tree.main_line().moves().size() + 1 == tree.main_nodes().size(), "the main line is the game");
}

void check_record(Record record) {
  check_tree(record.tree);
  const std::string text = record_text(record);
  RecordReader reader(text);
  const Record again =
      reader.next().value().record;  // NOLINT(bugprone-unchecked-optional-access): a throw is a finding
  require(!reader.next(), "a record is one game");
  require(again.tree.size() == record.tree.size() &&
              again.tree.main_line().moves() == record.tree.main_line().moves() && record_text(again) == text,
          "a record reads back");

  GameTree& tree = record.tree;
  tree.annotate(tree.review());
  check_tree(tree);
  tree.remove_review();
  check_tree(tree);
  tree = again.tree;
  const GameTree::Node last = tree.size();
  tree.promote(last);
  check_tree(tree);
  if (last > 0) tree.remove((last + 1) / 2);
  check_tree(tree);
  if (tree.size() > 0) tree.take_back(true);
  check_tree(tree);
  tree.set_main_line(again.tree.main_line());
  check_tree(tree);
}

}  // namespace

void test(std::string_view input) {
  RecordReader reader(input,
                      {.fallback = input.size() % 2 == 0 ? nullptr : std::make_shared<const Rules>("halma-8x8")});
  while (const auto loaded = unless_refused<FileError>([&] { return reader.next(); }).value_or(std::nullopt))
    check_record(loaded->record);
}

}  // namespace halma::fuzz
