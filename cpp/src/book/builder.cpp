#include "book/builder.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <set>
#include <utility>

#include "eval/value.hpp"
#include "halma/error.hpp"
#include "halma/notation.hpp"

namespace halma::book {
namespace {

// A line that has just become the best lags behind, and gains only a ply in each round. So that it catches up soon, a
// round shrinks rather than take searches that are much less urgent than its first.
constexpr int kSlack = 2 * eval::kMove;
constexpr std::size_t kMostShrinking = 8;

// Finds the leaves that are cheapest to reach, by Dijkstra's algorithm. One seat follows the book, so it plays only
// best moves. Its opponent may drop out with any move, and pays for what it gives up as well as for each ply.
class Frontier {
 public:
  Frontier(const Graph& graph, std::size_t count) : graph_(graph), count_(count) {}

  std::vector<Task> take() { return std::move(tasks_); }

  // For the moves that have no searched score yet.
  void want(const Position& position) {
    const Canonical canonical(*graph_.rules, position);
    if (tasks_.size() == count_ || !wanted_.insert(canonical.key()).second) return;
    Task task{Game(graph_.rules, fen(position)), {}};
    const Node* node = graph_.find(canonical.key());
    for (const Move move : task.game.legal_moves()) {
      const Move stored = canonical.stored(move);
      const auto has_score = [&](const Edge& edge) { return edge.move == stored && edge.searched; };
      if (canonical.played(stored) == move && (node == nullptr || std::ranges::none_of(node->edges, has_score)))
        task.moves.push_back(move);
    }
    if (!task.moves.empty()) tasks_.push_back(std::move(task));
  }

  void explore(const Position& start) {
    for (const Seat follower : {0, 1}) add({start, follower}, 0);
    std::optional<std::int64_t> cheapest;
    while (!queue_.empty() && tasks_.size() < count_) {
      const auto [cost, index] = queue_.top();
      queue_.pop();
      if (cheapest && cost > *cheapest + kSlack && tasks_.size() >= count_ / kMostShrinking) break;
      const Step step = steps_[index];
      const Node* node = graph_.find(canonical_key(step.position));
      if (step.widens || node == nullptr || !node->is_searched()) {
        want(step.position);
        cheapest = cheapest.value_or(cost);
      } else if (visited_.emplace(node, step.follower).second) {
        branch(step, *node, cost);
      }
    }
  }

 private:
  // Costs are in hundredths of a ply.
  using Queued = std::pair<std::int64_t, std::size_t>;

  struct Step {
    Position position;
    Seat follower;
    // It stands for the best move that the searches of this position have left out.
    bool widens = false;
  };

  void add(const Step& step, std::int64_t cost) {
    queue_.emplace(cost, steps_.size());
    steps_.push_back(step);
  }

  void branch(const Step& step, const Node& node, std::int64_t cost) {
    const auto offer = [&](const Step& next, const Score& score) {
      if (score.plies_to_end || node.value.plies_to_end) return;
      const std::int64_t given_up = node.value.lead - score.lead;
      if (given_up == 0 || step.position.turn() != step.follower)
        add(next, cost + eval::kMove + graph_.growth.weight * given_up);
    };
    const Canonical canonical(*graph_.rules, step.position);
    for (const Edge& edge : node.edges) {
      const Move move = canonical.played(edge.move);
      if (!edge.score || !step.position.is_legal(move)) continue;
      Step next = step;
      next.position.play(move);
      offer(next, *edge.score);
    }
    if (node.left_out) offer({step.position, step.follower, true}, *node.left_out);
  }

  const Graph& graph_;
  std::size_t count_;
  std::vector<Step> steps_;
  std::priority_queue<Queued, std::vector<Queued>, std::greater<>> queue_;
  std::set<std::pair<const Node*, Seat>> visited_;
  std::set<std::uint64_t> wanted_;
  std::vector<Task> tasks_;
};

}  // namespace

Edge& Builder::edge(const Position& position, Move move) {
  const Canonical canonical(*graph_.rules, position);
  std::vector<Edge>& edges = graph_.by_key[canonical.key()].edges;
  const Move stored = canonical.stored(move);
  const auto found = std::ranges::find(edges, stored, &Edge::move);
  return found != edges.end() ? *found : edges.emplace_back(Edge{stored});
}

std::vector<Task> Builder::next_tasks(const Game& line, std::size_t count) {
  line.require_live();
  if (line.rules() != *graph_.rules || line.position_at(0).key() != Position(*graph_.rules).key())
    throw ArgumentError("a book grows from a line that begins at the start of its variant, " + graph_.rules->text());
  Frontier frontier(graph_, count);
  for (int ply = 0; const Move move : line.moves()) {
    const Position& before = line.position_at(ply++);
    edge(before, move);
    if (!graph_.by_key.at(canonical_key(before)).is_searched()) frontier.want(before);
  }
  graph_.back_up();
  // Here every move gets a score, since people ask about bad first moves too.
  frontier.want(line.position());
  frontier.explore(line.position());
  return frontier.take();
}

void Builder::add_search(const Game& game, std::span<const ScoredMove> scored, std::uint64_t nodes) {
  for (auto [move, score] : scored) {
    score.expectation = std::round(score.expectation * kExpectationUnits) / kExpectationUnits;
    edge(game.position(), move).searched = score;
  }
  ++graph_.searches;
  graph_.nodes += nodes;
}

void Builder::add_game(const Game& game, const std::optional<std::vector<Seat>>& winners, int plies) {
  graph_.require_fit(game.rules());
  std::set<std::tuple<std::uint64_t, Square, Square>> counted;  // a game that repeats a move is still one game
  for (int ply = 0; ply < plies && ply < std::ssize(game.moves()); ++ply) {
    const Position& position = game.position_at(ply);
    Edge& played = edge(position, game.moves()[ply]);
    if (!counted.emplace(Canonical(*graph_.rules, position).key(), played.move.from, played.move.to).second) continue;
    Tally& tally = played.tally;
    ++tally.games;
    if (!winners) continue;
    if (winners->empty())
      ++tally.draws;
    else
      ++(winners->front() == position.turn() ? tally.wins : tally.losses);
  }
  ++graph_.games;
}

}  // namespace halma::book
