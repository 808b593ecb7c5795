#include "ugi/searcher.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <string>
#include <utility>

#include "halma/notation.hpp"

namespace halma::ugi {
namespace {

constexpr std::chrono::milliseconds kPollInterval{20};

// As in chess, `mate` counts the mover's own moves.
std::string score_text(const Score& score, int players) {
  if (!score.plies_to_end) return "cp " + std::to_string(score.lead);
  const int moves = (std::abs(*score.plies_to_end) + players - 1) / players;
  return "mate " + std::to_string(*score.plies_to_end < 0 ? -moves : moves);
}

}  // namespace

Searcher::Searcher(Ugi::Output output) : output_(std::move(output)), thread_([this] { work(); }) {}

Searcher::~Searcher() {
  stop();
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Searcher::start(Search search) {
  {
    const std::scoped_lock lock(mutex_);
    tasks_.emplace_back(std::move(search));
  }
  changed_.notify_all();
}

void Searcher::stop() {
  const std::scoped_lock lock(mutex_);
  for (Task& task : tasks_) task.stop = true;
  changed_.notify_all();
}

void Searcher::finish(const Poll& poll) {
  std::unique_lock lock(mutex_);
  for (Task& task : tasks_)
    if (task.search.go.infinite) task.stop = true;
  changed_.notify_all();
  while (!changed_.wait_for(lock, kPollInterval, [&] { return tasks_.empty(); })) {
    lock.unlock();
    if (poll) poll();
    lock.lock();
  }
}

bool Searcher::is_idle() {
  const std::scoped_lock lock(mutex_);
  return std::ranges::all_of(tasks_, &Task::has_searched);
}

void Searcher::rethrow_failure() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Searcher::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || !tasks_.empty(); });
    if (tasks_.empty()) return;
    Task& task = tasks_.front();
    lock.unlock();
    try {
      run(task);
      lock.lock();
      tasks_.pop_front();
    } catch (...) {
      lock.lock();
      failure_ = std::current_exception();
      tasks_.clear();
    }
    changed_.notify_all();
  }
}

void Searcher::run(Task& task) {
  auto& [game, engine, forget_first, go] = task.search;
  std::string best = "none";
  if (const auto outcome = game.outcome()) {
    output_("info string the game is over (" + std::string(reason_name(outcome->reason)) + ")");
  } else {
    std::optional<std::uint64_t> reported_nodes;
    go.request.stop = &task.stop;
    go.request.on_progress = [&](const SearchResult& so_far) {
      report(task.search, so_far);
      reported_nodes = so_far.nodes;
    };
    if (forget_first) (*engine).reset();
    const SearchResult result = engine->search(game, go.request);
    if (reported_nodes != result.nodes) report(task.search, result);
    best = move_text(game.rules().geometry(), result.move());
  }
  {
    std::unique_lock lock(mutex_);
    if (go.infinite && !game.is_over()) changed_.wait(lock, [&] { return task.stop.load(); });
    task.has_searched = true;
  }
  output_("bestmove " + best);
}

void Searcher::report(const Search& search, const SearchResult& result) {
  const Game& game = search.game;
  const double per_second = static_cast<double>(result.nodes) / std::max(result.seconds, 1e-6);
  const std::string effort = " nodes " + std::to_string(result.nodes) + " time " +
                             std::to_string(static_cast<std::int64_t>(1000 * result.seconds)) + " nps " +
                             std::to_string(static_cast<std::int64_t>(per_second));
  int rank = 0;
  for (const Line& line : result.lines) {
    std::string text = "info depth " + std::to_string(result.depth) + " multipv " + std::to_string(++rank) + " score " +
                       score_text(line.score, game.rules().players());
    if (search.go.shows_expectation)
      text += " expectation " + std::to_string(std::lround(1000 * line.score.expectation));
    text += effort + " pv";
    for (const Move move : line.pv) text.append(" ").append(move_text(game.rules().geometry(), move));
    output_(text);
  }
}

}  // namespace halma::ugi
