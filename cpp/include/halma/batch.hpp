#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "halma/encoding.hpp"

namespace halma {

// No call on so many games takes long enough to need a Poll.
inline constexpr int kMaxBatchGames = 16384;

// The caller's arrays, with one row for each game.
struct BatchOutput {
  std::span<std::int8_t> observations;  // [game][y][x][plane], for the seat in `turns`
  std::span<bool> masks;                // [game][action]
  std::span<std::int8_t> turns;
  std::span<float> rewards;  // [game][seat]; 0 until the end
  std::span<bool> terminated;
  std::span<bool> truncated;  // by max_moves
};

// Many games that advance together. A finished game shows its last position and offers only the pass; the next step
// ignores its action and starts it again. A refused call changes nothing. One thread at a time may use a batch.
class Batch {
 public:
  // Every game starts as `start`, which has to be live and to have no moves yet. A step uses up to `threads`.
  Batch(const Game& start, int games, int threads = 1);
  Batch(const Batch& other);
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  int size() const;
  const Encoding& encoding() const { return encoding_; }

  void observe(const BatchOutput& output);
  void step(std::span<const std::int64_t> actions, const BatchOutput& output);
  void reset(std::span<const bool> where);
  // For each game, one of its legal actions with equal chances. The same seed and games give the same actions.
  void sample(std::uint64_t seed, std::span<std::int64_t> actions) const;

  // One game with its history.
  Game game(int index) const;
  // The actions that one game has taken since it started, and the way back from them.
  std::vector<Action> history(int index) const;
  void replay(int index, std::span<const std::int64_t> actions);

 private:
  struct Slot;

  Move checked_move(const Slot& slot, std::int64_t action, int index) const;
  Move judged_by_game(const Slot& slot, std::int64_t action, int index) const;
  Game game_of(const Slot& slot) const;
  Slot fresh_slot() const;
  void restart(Slot& slot) const;
  void play(Slot& slot, Move move) const;
  void list_choices(Slot& slot) const;
  void check(const BatchOutput& output) const;
  void advance(std::size_t first, std::size_t last, std::span<const Move> moves, const BatchOutput& output);
  void write(std::size_t first, std::size_t last, const BatchOutput& output) const;
  void write_ending(std::size_t index, const Outcome& outcome, const BatchOutput& output) const;

  Encoding encoding_;
  std::shared_ptr<const Game> start_;  // shared with copies, whose episodes point into it
  std::vector<Slot> slots_;
  int threads_;
};

}  // namespace halma
