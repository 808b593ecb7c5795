#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "halma/game.hpp"
#include "halma/poll.hpp"
#include "halma/table.hpp"

namespace halma {

class Book;

inline constexpr int kMaxDepth = 100;
inline constexpr int kMaxLevel = 10;
inline constexpr double kMaxSeconds = 1e7;

// From the point of view of the seat to move.
struct Score {
  // Hundredths of a move ahead.
  int lead = 0;
  // Once proved: +N wins in N plies, and -N loses. Between two players N is exact, with best play after this move.
  std::optional<int> plies_to_end;
  // The points that the mover can expect against an equal: 1 for a win, and 1/2 for a draw.
  double expectation = 0.5;
};

struct Line {
  Score score;
  std::vector<Move> pv;  // legal, and never empty
};

struct SearchResult {
  std::vector<Line> lines;  // best first, and never empty
  int depth = 0;
  std::uint64_t nodes = 0;
  double seconds = 0;

  Move move() const { return lines.front().pv.front(); }
};

// The mover's clock, in seconds.
struct Clock {
  double left = 0;
  double increment = 0;
  std::optional<int> moves_to_go{};
  // What each move loses on its way to whoever keeps the time.
  double overhead = 0;
};

// The first limit that is reached ends the search. With none, it runs until it is stopped or has nothing left to find.
struct SearchRequest {
  std::optional<double> seconds;
  // No deeper search is begun after this, since it would probably not finish.
  std::optional<double> soft_seconds;
  // The engine then shares out the time itself.
  std::optional<Clock> clock;
  std::optional<int> depth;
  std::optional<std::uint64_t> nodes;
  int lines = 1;
  // The first moves to choose from; all if empty.
  std::vector<Move> moves;
  // Called on the caller's thread after each depth. Throw from it to abandon the search.
  std::function<void(const SearchResult&)> on_progress;
  Poll poll;
  // Unlike Engine::stop(), this works even if it is set before the search has begun.
  const std::atomic<bool>* stop = nullptr;
  // While this is set, the limits of time wait. Once it is cleared, they count from the start of the search.
  const std::atomic<bool>* pondering = nullptr;
  // Instead of the engine's own.
  std::optional<std::uint64_t> seed{};
};

struct EngineOptions {
  int threads = 1;
  int hash_mb = 64;
  int level = kMaxLevel;
  // For the choices of the levels below the highest.
  std::uint64_t seed = 0;
  // If false, the hand-written evaluation serves even where there are compiled-in weights.
  bool learned = true;
  // The content of a weights file, to use instead of the compiled-in ones.
  std::string weights{};
  // With a solved table the engine plays perfectly, and refuses games that the table does not fit.
  std::shared_ptr<const Table> table{};
  // From judge_of in halma/prove.hpp. At the top level the engine keeps a proved win or draw. A table comes first.
  MoveJudge proof{};
  // A search with a limit, one line and all moves plays from it where it can. A table or a proof comes first.
  std::shared_ptr<const Book> book{};
  // By how many hundredths of a move a book move may be worse than the best.
  int variety = 0;
};

// Plays any variant. One thread with a depth or node limit gives the same result on every platform.
class Engine {
 public:
  // Throws ArgumentError, or FileError for damaged weights.
  explicit Engine(const EngineOptions& options = {});
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  // Throws ArgumentError or MoveError for a bad request, and StateError after the end or during another search.
  SearchResult search(const Game& game, const SearchRequest& request);
  // The score without a search. Throws StateError after the end.
  Score evaluate(const Game& game) const;
  // The mover's lead after each of these legal moves, without a search. Throws StateError after the end.
  std::vector<int> evaluate_moves(const Game& game, std::span<const Move> moves) const;
  // Makes a running search return what it has. Any thread may call it.
  void stop();
  // Forgets what earlier searches found. Throws StateError during a search.
  void reset();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace halma
