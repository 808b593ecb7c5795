// What a review adds to a tree, and how it is told from what the user has added.
#include <algorithm>
#include <cmath>

#include "halma/error.hpp"
#include "halma/game_tree.hpp"
#include "record/commands.hpp"

namespace halma {
namespace {

using namespace record;

bool is_share(double number) { return number >= 0 && number <= 1; }

bool is_sound(const Score& score) { return is_share(score.expectation) && score.plies_to_end != 0; }

// Cut and rounded as the text will be, so that a record equals itself when read back. Throws ArgumentError.
ReviewedMove as_stored(ReviewedMove found, Position position, Move played) {
  std::vector<Move>& line = found.best.pv;
  if (found.played.pv.empty() || found.played.pv[0] != played || line.empty())
    throw ArgumentError("the review is of other moves than the record's");
  if (!is_sound(found.played.score) || !is_sound(found.best.score) || found.judgement.loss < 0 ||
      !is_share(found.judgement.cost))
    throw ArgumentError("the review has a number out of range");
  found.seat = position.turn();
  found.move_number = position.move_number();
  found.played.pv.resize(1);
  line.resize(std::min<std::size_t>(line.size(), line[0] == played ? 1 : kLongestLine));
  for (const Move move : line) {
    if (position.is_over() || !position.is_legal(move)) throw ArgumentError("the review has an illegal line");
    position.play(move);
  }
  for (double* share : {&found.played.score.expectation, &found.best.score.expectation, &found.judgement.cost})
    *share = std::round(*share * kShareUnits) / kShareUnits;
  return found;
}

// Whether the variation is exactly these moves, with nothing said about them.
bool is_bare_line(const GameTree& tree, GameTree::Node first, const std::vector<Move>& line) {
  std::vector<GameTree::Node> next{first};
  for (const Move move : line) {
    if (next.size() != 1 || tree.move(next[0]) != move || tree.notes(next[0]) != Notes{}) return false;
    next = tree.children(next[0]);
  }
  return next.empty();
}

}  // namespace

void GameTree::annotate(std::span<const ReviewedMove> review) {
  if (review.size() >= main_.size()) throw ArgumentError("the review has more moves than the record");
  std::vector<ReviewedMove> checked;
  for (const Game& played = main_line(); const ReviewedMove& found : review)
    checked.push_back(as_stored(found, played.position_at(checked.size()), played.moves()[checked.size()]));
  for (std::size_t ply = 0; ply < checked.size(); ++ply) annotate(main_[ply + 1], std::move(checked[ply]));
}

void GameTree::annotate(Node node, ReviewedMove found) {
  remove_annotation(node);
  Annotation annotation{std::move(found)};
  if (const std::optional<Mark> mark = annotation.found.judgement.mark) {
    Marks& marks = entries_[node].notes.marks;
    annotation.added_mark = std::ranges::none_of(marks, [](int number) { return number >= 1 && number <= 6; });
    if (annotation.added_mark) marks.insert(marks.begin(), glyph_of(*mark));

    std::vector<Move>& line = annotation.found.best.pv;
    Node end = entries_[node].parent;
    annotation.added_line = std::ranges::none_of(children(end), [&](Node child) { return move(child) == line[0]; });
    for (std::size_t ply = 0; annotation.added_line && ply < line.size(); ++ply) {
      end = append(end, line[ply]);
      if (game(end).is_over()) line.resize(ply + 1);
    }
  }
  entries_[node].notes.annotation = shared(std::move(annotation));
}

std::vector<ReviewedMove> GameTree::review() const {
  std::vector<ReviewedMove> moves;
  for (std::size_t ply = 1; ply < main_.size() && notes(main_[ply]).annotation; ++ply)
    moves.push_back(notes(main_[ply]).annotation->found);
  return moves;
}

void GameTree::remove_review() {
  for (Node node = kRoot + 1; node < std::ssize(entries_); ++node)
    if (!entries_[node].removed) remove_annotation(node);
}

void GameTree::remove_annotation(Node node) {
  const std::shared_ptr<const Annotation> old = std::exchange(entries_[node].notes.annotation, nullptr);
  if (!old || !old->found.judgement.mark) return;
  if (old->added_mark) std::erase(entries_[node].notes.marks, glyph_of(*old->found.judgement.mark));
  if (!old->added_line) return;
  const std::vector<Node> siblings = children(entries_[node].parent);
  const auto line = std::find_if(siblings.begin() + 1, siblings.end(),
                                 [&](Node other) { return is_bare_line(*this, other, old->found.best.pv); });
  if (line != siblings.end()) remove(*line);
}

// Any edit makes a review's line the user's, also one that leaves no trace in the line.
void GameTree::claim_line(Node node) {
  for (std::size_t ply = 0; ply < kLongestLine && !is_on_main_line(node); ++ply, node = entries_[node].parent) {
    for (const Node sibling : children(entries_[node].parent)) {
      std::shared_ptr<const Annotation>& annotation = entries_[sibling].notes.annotation;
      if (annotation && annotation->added_line && annotation->found.best.pv[0] == entries_[node].move)
        annotation = shared({annotation->found, annotation->added_mark, false});
    }
  }
}

void restore_commands(GameTree& tree, GameTree::Node node, std::string_view commands) {
  const Position before = tree.game(tree.parent(node).value_or(node)).position();
  Notes notes = tree.notes(node);
  if (node == GameTree::kRoot || take_commands(commands, before, tree.entries_[node].move, notes))
    throw ArgumentError("these are not the commands of a move");
  tree.entries_[node].notes = std::move(notes);
}

}  // namespace halma
