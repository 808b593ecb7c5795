#include "book/graph.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include "halma/error.hpp"

namespace halma::book {
namespace {

Score before_move(const Score& after) {
  Score score{-after.lead, {}, 1 - after.expectation};
  if (after.plies_to_end) score.plies_to_end = -*after.plies_to_end + (*after.plies_to_end < 0 ? 1 : -1);
  return score;
}

// Each seat takes the other's part.
Position with_seats_exchanged(const Rules& rules, const Position& position) {
  const Symmetry turn = Symmetry::half_turn(rules.geometry());
  return {rules, {turn(position.army(1)), turn(position.army(0))}, 1 - position.turn(), position.move_number()};
}

std::optional<Score> left_out(const Position& position, const Node& node) {
  const Canonical canonical(position.rules(), position);
  std::optional<Score> worst;
  int scored = 0;
  for (const Edge& edge : node.edges) {
    if (!edge.searched) continue;
    scored += canonical.mirror_image(edge.move) ? 2 : 1;
    if (!worst || rank(*edge.searched) < rank(*worst)) worst = edge.searched;
  }
  return scored < position.count_legal_moves() ? worst : std::nullopt;
}

// A searched position, with where each of its moves leads: to another, or nowhere.
struct Linked {
  Position position;
  Node* node;
  std::vector<const Node*> children{};
};

// Those that the start leads to. Each comes after its children, except in a cycle.
std::vector<Linked> searched_positions(Graph& graph) {
  std::vector<Linked> finished;
  std::vector<Linked> open;
  std::set<const Node*> seen;
  const auto enter = [&](const Position& position) -> const Node* {
    const auto found = graph.by_key.find(canonical_key(position));
    if (position.is_over() || found == graph.by_key.end() || !found->second.is_searched()) return nullptr;
    if (seen.insert(&found->second).second) open.push_back({position, &found->second});
    return &found->second;
  };
  enter(Position(*graph.rules));
  while (!open.empty()) {
    const std::size_t top = open.size() - 1;
    if (open[top].children.size() == open[top].node->edges.size()) {
      finished.push_back(std::move(open[top]));
      open.pop_back();
      continue;
    }
    Position after = open[top].position;
    const Edge& edge = open[top].node->edges[open[top].children.size()];
    const Move move = Canonical(*graph.rules, after).played(edge.move);
    const Node* child = nullptr;
    if (after.is_legal(move) && !(edge.searched && edge.searched->plies_to_end)) {
      after.play(move);
      child = enter(after);
    }
    open[top].children.push_back(child);
  }
  return finished;
}

}  // namespace

bool Node::is_searched() const {
  return std::ranges::any_of(edges, [](const Edge& edge) { return edge.searched.has_value(); });
}

std::tuple<int, int, double> rank(const Score& score) {
  const int plies = score.plies_to_end.value_or(0);
  const Verdict verdict{plies > 0 ? Result::kWin : Result::kLoss, std::abs(plies)};
  return {plies == 0 ? 0 : verdict.merit(), score.lead, score.expectation};
}

Canonical::Canonical(const Rules& book_rules, const Position& position)
    : rules_(book_rules), is_turned_(position.rules().options().first != book_rules.options().first) {
  const Position seen = is_turned_ ? with_seats_exchanged(book_rules, position) : position;
  const std::uint64_t mirrored = mirrored_key(seen);
  key_ = std::min(seen.key(), mirrored);
  is_mirrored_ = key_ != seen.key();
  is_symmetric_ = mirrored == seen.key();
}

Move Canonical::stored(Move played) const {
  const Move move = this->played(played);  // both maps are their own inverses, and they commute
  const auto place = [&](Move one) {
    return std::pair(rules_.geometry().index(one.from), rules_.geometry().index(one.to));
  };
  return is_symmetric_ ? std::ranges::min(move, rules_.mirror()(move), {}, place) : move;
}

Move Canonical::played(Move stored) const {
  const Move move = is_mirrored_ ? rules_.mirror()(stored) : stored;
  return is_turned_ ? Symmetry::half_turn(rules_.geometry())(move) : move;
}

std::optional<Move> Canonical::mirror_image(Move stored) const {
  const Move image = rules_.mirror()(stored);
  return is_symmetric_ && image != stored ? std::optional(played(image)) : std::nullopt;
}

bool fits(const Rules& book_rules, const Rules& other) {
  const Options& own = book_rules.options();
  Options wanted = other.options();
  wanted.win = own.win;
  if (!own.count_at_limit) wanted.max_moves = own.max_moves;
  if (wanted.first != own.first && Symmetry::half_turn(book_rules.geometry())(book_rules.home(0)) == book_rules.home(1))
    wanted.first = own.first;
  return wanted == own;
}

Graph::Graph(std::shared_ptr<const Rules> book_rules) : rules(std::move(book_rules)) {
  if (rules->players() != 2)
    throw ArgumentError("a book is for two players, and " + rules->text() + " has " + std::to_string(rules->players()));
}

void Graph::require_fit(const Rules& other) const {
  if (!fits(*rules, other)) throw ArgumentError("the book is for " + rules->text() + ", not for " + other.text());
}

const Node* Graph::find(std::uint64_t key) const {
  const auto found = by_key.find(key);
  return found == by_key.end() ? nullptr : &found->second;
}

// Every value starts as a draw and only ever moves away from that, so the sweeps settle: at once without cycles.
void Graph::back_up() {
  for (auto& [key, node] : by_key) {
    node.value = {};
    for (Edge& edge : node.edges) edge.score = edge.searched;
  }
  const std::vector<Linked> searched = searched_positions(*this);
  for (const Linked& linked : searched) linked.node->left_out = left_out(linked.position, *linked.node);
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const auto& [position, node, children] : searched) {
      std::optional<Score> best = node->left_out;
      for (std::size_t i = 0; i < children.size(); ++i) {
        std::optional<Score>& score = node->edges[i].score;
        if (children[i] != nullptr) score = before_move(children[i]->value);
        if (score && (!best || rank(*score) > rank(*best))) best = score;
      }
      if (best && rank(*best) != rank(node->value)) node->value = *best, has_changed = true;
    }
  }
}

}  // namespace halma::book
