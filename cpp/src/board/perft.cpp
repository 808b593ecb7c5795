#include "halma/perft.hpp"

#include <atomic>
#include <optional>

#include "board/kernel.hpp"
#include "support/range.hpp"
#include "support/workers.hpp"

namespace halma {
namespace {

Position after(Position position, Move move) {
  position.play(move);
  return position;
}

class Counter {
 public:
  Counter(bool bulk, const std::atomic<bool>& stop) : bulk_(bulk), stop_(stop) {}

  std::uint64_t count(const Position& position, int depth) const {
    if (depth == 0) return 1;
    if (depth == 1) return bulk_ ? position.count_legal_moves() : position.legal_moves().size();
    if (stop_.load(std::memory_order_relaxed)) return 0;
    const MoveList moves = position.legal_moves();
    if (depth == 2 && bulk_) {
      if (const auto replies = count_replies(position, moves)) return *replies;
    }
    std::uint64_t leaves = 0;
    for (const Move move : moves) leaves += count(after(position, move), depth - 1);
    return leaves;
  }

 private:
  // The kernel counts the last two plies together where the same other seat answers every move by the plain rules.
  static std::optional<std::uint64_t> count_replies(const Position& position, const MoveList& moves) {
    const Rules& rules = position.rules();
    if (moves.empty() || moves[0].is_pass() || rules.restricts_moves() || !position.is_calm()) return {};
    const Seat next = position.next_playing(position.turn());
    if (next == position.turn()) return {};
    return rules.kernel().count_replies(rules.mobility(next), position.army(next), position.occupied(), moves);
  }

  bool bulk_;
  const std::atomic<bool>& stop_;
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
      for (const Move reply : after(position, moves[first]).legal_moves()) tasks.push_back({first, reply});
    }
  }
  return tasks;
}

}  // namespace

std::vector<std::pair<Move, std::uint64_t>> divide(const Position& position, int depth, const PerftOptions& options) {
  require_range("depth", depth, 1, kMaxPerftDepth);
  require_range("threads", options.threads, 1, kMaxThreads);
  const MoveList moves = position.legal_moves();
  std::vector<Task> tasks = split(position, moves, depth);
  std::atomic<std::size_t> next_task = 0;
  std::atomic<bool> stop = false;
  const Counter counter(options.bulk, stop);
  const auto work = [&](int /*thread*/) {
    for (std::size_t index = next_task++; index < tasks.size() && !stop; index = next_task++) {
      Task& task = tasks[index];
      const Position child = after(position, moves[task.first]);
      task.leaves = task.reply ? counter.count(after(child, *task.reply), depth - 2) : counter.count(child, depth - 1);
    }
  };
  if (depth <= 2) {
    work(0);  // over before a thread could start
  } else {
    Workers(options.threads, stop, work).wait(options.poll);
  }

  std::vector<std::pair<Move, std::uint64_t>> counts;
  for (const Move move : moves) counts.emplace_back(move, 0);
  for (const Task& task : tasks) counts[task.first].second += task.leaves;
  return counts;
}

std::uint64_t perft(const Position& position, int depth, const PerftOptions& options) {
  require_range("depth", depth, 0, kMaxPerftDepth);
  require_range("threads", options.threads, 1, kMaxThreads);
  if (depth <= 2) {
    const std::atomic<bool> never = false;
    return Counter(options.bulk, never).count(position, depth);
  }
  std::uint64_t leaves = 0;
  for (const auto& [move, count] : divide(position, depth, options)) leaves += count;
  return leaves;
}

}  // namespace halma
