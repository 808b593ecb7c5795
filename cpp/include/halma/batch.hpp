#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "halma/encoding.hpp"
#include "halma/engine.hpp"

namespace halma {

// No step of so many games takes long enough to need a Poll.
inline constexpr int kMaxBatchGames = 16384;
inline constexpr int kMaxOpeningMoves = 100;

// The caller's arrays, with one row for each game.
struct BatchOutput {
  std::span<std::int8_t> observations;  // [game][y][x][plane], for the seat in `turns`
  std::span<bool> masks;                // [game][action], or empty if they are not wanted
  std::span<std::int8_t> turns;
  std::span<float> rewards;  // [game][seat]
  std::span<bool> terminated;
  std::span<bool> truncated;  // by max_moves
};

struct BatchOptions {
  int threads = 1;
  ActionKind actions = ActionKind::kPieces;
  // The mover also gets this multiple of Encoding::progress as a reward.
  float progress = 0;
  LearningAids aids{};
  // Whenever a game starts again, each seat makes so many random forward moves.
  int opening_moves = 0;
};

// For each game, the engine's move and its score for the mover.
struct BatchAdvice {
  std::span<std::int64_t> actions;
  std::span<float> leads;  // in moves
  std::span<float> expectations;
};

class ThreadPool;
struct EndsTask;

// Many games that advance together. A finished game shows its last position and offers only the pass; the next step
// ignores its action and starts it again. A refused call changes nothing. One thread at a time may use a batch, and no
// result depends on how many it uses itself. An empty `where` stands for all games.
class Batch {
 public:
  // Every game starts as `start`, which has to be live and to have no moves yet.
  Batch(const Game& start, int games, const BatchOptions& options = {});
  Batch(const Batch& other);
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  int size() const;
  const Encoding& encoding() const { return encoding_; }

  void observe(const BatchOutput& output);
  // A game that is left out stays as it is, and gets no reward. The seed is for the opening moves.
  void step(std::span<const std::int64_t> actions, const BatchOutput& output, std::span<const bool> where = {},
            std::uint64_t seed = 0);
  void reset(std::span<const bool> where, std::uint64_t seed = 0);
  // Starts these games from those FENs, now and from now on.
  void start_from(std::span<const std::int64_t> games, std::span<const std::string> fens);
  // Each target becomes what its source was before the call, with its start and history.
  void copy_games(std::span<const std::int64_t> sources, std::span<const std::int64_t> targets);

  // [game][Encoding::most_legal()], in ascending order, and then -1.
  void list_actions(std::span<Action> actions) const;
  // For each game, one of its legal actions with equal chances. The same seed and games give the same actions.
  void sample(std::uint64_t seed, std::span<std::int64_t> actions) const;
  // Each search starts afresh. Of the request it takes the limits, the seed and the poll. A game that is finished or
  // left out gets the pass, and a score that is not a number.
  // With a temperature, in moves, the action is drawn from the best few by a softmax of their leads. Without one, the
  // top level does so only in a game's first moves, so that games against itself differ.
  void search(int level, const SearchRequest& request, std::span<const bool> where, const BatchAdvice& advice,
              std::optional<double> temperature = {});

  // One game with its history.
  Game game(int index) const;
  // The actions that one game has taken since it started, and the way back from them.
  std::vector<Action> history(int index) const;
  void replay(int index, std::span<const std::int64_t> actions);

 private:
  struct Slot;

  Game game_of(const Slot& slot) const;
  Slot fresh_slot(std::shared_ptr<const Position> first) const;
  void restart(Slot& slot, std::uint64_t seed) const;
  void play(Slot& slot, Move move) const;
  bool prepare_choices(Slot& slot, EndsTask& task) const;
  void list_choices(Slot& slot) const;
  void check(const BatchOutput& output) const;
  void check(std::span<const bool> where) const;
  void advance(std::size_t first, std::size_t last, std::span<const bool> where, std::uint64_t seed,
               const BatchOutput& output);
  void write(std::size_t first, std::size_t last, const BatchOutput& output) const;
  void write_ending(std::size_t index, const BatchOutput& output) const;

  std::shared_ptr<const Rules> rules_;
  Encoding encoding_;
  BatchOptions options_;
  std::vector<Slot> slots_;
  std::unique_ptr<ThreadPool> pool_;
  // One for each thread, at the level of the latest search. Making them takes longer than a shallow search.
  std::vector<std::unique_ptr<Engine>> engines_;
  int level_of_engines_ = 0;
};

}  // namespace halma
