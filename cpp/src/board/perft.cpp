#include "halma/perft.hpp"

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "board/kernel/kernel.hpp"
#include "board/perft_table.hpp"
#include "halma/error.hpp"
#include "support/memory.hpp"
#include "support/poller.hpp"
#include "support/range.hpp"
#include "support/workers.hpp"

namespace halma {
namespace {

constexpr unsigned kNodesBetweenPolls = 64;

std::uint64_t checked_sum(std::uint64_t one, std::uint64_t other) {
  if (one + other < one) throw ArgumentError("the count does not fit in 64 bits; give a smaller depth");
  return one + other;
}

struct Node {
  Position position;
  PerftTable::Pieces pieces{};  // only with a table
};

class Counter {
 public:
  Counter(bool bulk, PerftTable* table, const std::atomic<bool>& stop, Poller* poller = nullptr)
      : bulk_(bulk), table_(table), stop_(stop), poller_(poller) {}

  Node after(const Node& node, Move move) const {
    Node child{node.position};
    child.position.play(move);
    if (table_ != nullptr) child.pieces = table_->after(node.pieces, node.position.turn(), move);
    return child;
  }

  std::uint64_t count(const Node& node, int depth) {
    const Position& position = node.position;
    if (depth == 0) return 1;
    if (depth == 1) return bulk_ ? position.count_legal_moves() : position.legal_moves().size();
    if (table_ == nullptr) return count_moves(node, depth);
    const PerftTable::Key key = table_->key(node.pieces, position, depth);
    if (const auto known = table_->probe(key)) return *known;
    const std::uint64_t leaves = count_moves(node, depth);
    table_->store(key, leaves);
    return leaves;
  }

 private:
  std::uint64_t count_moves(const Node& node, int depth) {
    if (stop_.load(std::memory_order_relaxed)) return 0;
    if (poller_ != nullptr && ++nodes_ % kNodesBetweenPolls == 0) poller_->poll_if_due(poller_->seconds());
    const MoveList moves = node.position.legal_moves();
    if (depth == 2 && bulk_) {
      if (const auto replies = count_replies(node.position, moves)) return *replies;
    }
    if (depth > 2 && table_ != nullptr) {
      for (const Move move : moves) {
        const Node child = after(node, move);
        table_->prefetch(table_->key(child.pieces, child.position, depth - 1));
      }
    }
    std::uint64_t leaves = 0;
    for (const Move move : moves) leaves = checked_sum(leaves, count(after(node, move), depth - 1));
    return leaves;
  }

  // The kernel counts the last two plies together where the same other seat answers every move by the plain rules.
  static std::optional<std::uint64_t> count_replies(const Position& position, const MoveList& moves) {
    const Rules& rules = position.rules();
    if (moves.empty() || moves[0].is_pass() || rules.restricts_moves() || !position.is_calm()) return {};
    const Seat next = position.next_playing(position.turn());
    if (next == position.turn()) return {};
    return rules.kernel().count_replies(rules.mobility(next), position.army(next), position.occupied(), moves);
  }

  bool bulk_;
  PerftTable* table_;
  const std::atomic<bool>& stop_;
  Poller* poller_;
  unsigned nodes_ = 0;
};

// A subtree for one thread. Splitting at the second ply keeps the threads evenly loaded.
struct Task {
  int first;
  std::optional<Move> reply;
  std::uint64_t leaves = 0;
};

std::vector<Task> split(const Position& position, const MoveList& moves, int depth) {
  std::vector<Task> tasks;
  for (int first = 0; first < moves.size(); ++first) {
    if (depth < 4) {
      tasks.push_back({first, {}});
    } else {
      Position child = position;
      child.play(moves[first]);
      for (const Move reply : child.legal_moves()) tasks.push_back({first, reply});
    }
  }
  return tasks;
}

void check(const PerftOptions& options) {
  require_range("threads", options.threads, 1, kMaxThreads);
  require_range("hash_mb", options.hash_mb, 0, kMaxHashMb);
}

std::unique_ptr<PerftTable> make_table(const Position& root, int megabytes) {
  if (megabytes == 0) return {};
  // Unlike a search, a deep count fills all of it.
  if (const double most = available_memory() / (1 << 20); megabytes > most)
    throw ArgumentError("hash_mb is " + std::to_string(megabytes) + ", but only " +
                        std::to_string(static_cast<int>(most)) + " MB of memory are free");
  return std::make_unique<PerftTable>(root, megabytes);
}

}  // namespace

std::vector<std::pair<Move, std::uint64_t>> divide(const Position& position, int depth, const PerftOptions& options) {
  require_range("depth", depth, 1, kMaxPerftDepth);
  check(options);
  const MoveList moves = position.legal_moves();
  std::vector<Task> tasks = split(position, moves, depth);
  const std::unique_ptr<PerftTable> table = make_table(position, depth > 2 ? options.hash_mb : 0);
  const Node root{position, table ? table->root() : PerftTable::Pieces{}};
  std::atomic<std::size_t> next_task = 0;
  std::atomic<std::size_t> tasks_done = 0;
  std::atomic<bool> stop = false;
  const auto work = [&](Poller* poller) {
    Counter counter(options.bulk, table.get(), stop, poller);
    for (std::size_t index = next_task++; index < tasks.size() && !stop; index = next_task++, ++tasks_done) {
      Task& task = tasks[index];
      const Node child = counter.after(root, moves[task.first]);
      task.leaves =
          task.reply ? counter.count(counter.after(child, *task.reply), depth - 2) : counter.count(child, depth - 1);
    }
  };
  const Poll poll = [&] {
    if (options.poll) options.poll();
    if (options.on_progress && !tasks.empty())
      options.on_progress(static_cast<double>(tasks_done) / static_cast<double>(tasks.size()));
  };
  // Two plies are over before a thread could start.
  if (options.threads == 1 || depth <= 2) {
    Poller poller(poll);
    work(&poller);
  } else {
    Workers(options.threads, stop, [&](int /*thread*/) { work(nullptr); }).wait(poll);
  }

  std::vector<std::pair<Move, std::uint64_t>> counts;
  for (const Move move : moves) counts.emplace_back(move, 0);
  for (const Task& task : tasks) counts[task.first].second = checked_sum(counts[task.first].second, task.leaves);
  return counts;
}

std::uint64_t perft(const Position& position, int depth, const PerftOptions& options) {
  require_range("depth", depth, 0, kMaxPerftDepth);
  check(options);
  if (depth <= 2) {
    const std::atomic<bool> never = false;
    return Counter(options.bulk, nullptr, never).count({position}, depth);
  }
  std::uint64_t leaves = 0;
  for (const auto& [move, count] : divide(position, depth, options)) leaves = checked_sum(leaves, count);
  return leaves;
}

}  // namespace halma
