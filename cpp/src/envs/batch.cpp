#include "halma/batch.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <string>
#include <utility>

#include "envs/episode.hpp"
#include "envs/view.hpp"
#include "halma/error.hpp"
#include "support/random.hpp"
#include "support/range.hpp"
#include "support/workers.hpp"

namespace halma {
namespace {

constexpr std::size_t kChunk = 16;
constexpr int kGamesWorthAThread = 512;

void require_size(const char* name, std::size_t size, std::size_t wanted) {
  if (size == wanted) return;
  throw ArgumentError(std::string(name) + " has to hold " + std::to_string(wanted) + " values, not " +
                      std::to_string(size));
}

}  // namespace

struct Batch::Slot {
  Episode episode;
  PieceLists lists;
  Choices choices;
};

Batch::Batch(const Game& start, int games, int threads)
    : encoding_(start.shared_rules()),
      start_(std::make_shared<const Game>(start)),

      threads_(threads) {
  require_range("games", games, 1, kMaxBatchGames);
  require_range("threads", threads, 1, kMaxThreads);
  start.require_live();
  if (!start.moves().empty()) throw ArgumentError("a batch starts from a game without moves");
  slots_.assign(games, fresh_slot());
}

Batch::Batch(const Batch& other) = default;
Batch::~Batch() = default;

int Batch::size() const { return static_cast<int>(slots_.size()); }

void Batch::observe(const BatchOutput& output) {
  check(output);
  write(0, slots_.size(), output);
}

void Batch::step(std::span<const std::int64_t> actions, const BatchOutput& output) {
  require_size("actions", actions.size(), slots_.size());
  check(output);
  std::vector<Move> moves(slots_.size());
  for (int index = 0; index < size(); ++index)
    if (!slots_[index].episode.outcome()) moves[index] = checked_move(slots_[index], actions[index], index);

  std::atomic<std::size_t> claimed = 0;
  const auto work = [&](int /*worker*/) {
    for (std::size_t first = claimed.fetch_add(kChunk); first < slots_.size(); first = claimed.fetch_add(kChunk))
      advance(first, std::min(first + kChunk, slots_.size()), moves, output);
  };
  std::atomic<bool> unheeded = false;  // a step is short, and half of one would be no use
  std::optional<Workers> helpers;
  try {
    helpers.emplace(std::clamp(size() / kGamesWorthAThread, 1, threads_) - 1, unheeded, work);
  } catch (const ArgumentError&) {  // NOLINT(bugprone-empty-catch): with no thread to be had, this one does the rest
  }
  work(0);
  if (helpers) helpers->wait({});
}

void Batch::advance(std::size_t first, std::size_t last, std::span<const Move> moves, const BatchOutput& output) {
  for (std::size_t index = first; index < last; ++index)
    if (!slots_[index].episode.outcome()) play(slots_[index], moves[index]);
  for (std::size_t index = first; index < last; ++index) {
    Slot& slot = slots_[index];
    if (slot.episode.outcome()) {
      restart(slot);
    } else {
      slot.episode.judge();
      list_choices(slot);
    }
  }
  write(first, last, output);
}

void Batch::reset(std::span<const bool> where) {
  require_size("where", where.size(), slots_.size());
  for (std::size_t index = 0; index < slots_.size(); ++index)
    if (where[index]) restart(slots_[index]);
}

void Batch::sample(std::uint64_t seed, std::span<std::int64_t> actions) const {
  require_size("actions", actions.size(), slots_.size());
  const std::uint64_t stream = scramble(seed);
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const Slot& slot = slots_[index];
    actions[index] = encoding_.view(slot.episode.position().turn()).pick(slot.choices, scramble(stream + index));
  }
}

Game Batch::game(int index) const {
  require_range("index", index, 0, size() - 1);
  return game_of(slots_[index]);
}

std::vector<Action> Batch::history(int index) const {
  require_range("index", index, 0, size() - 1);
  std::vector<Action> actions;
  Position position = start_->position();
  for (const Move move : slots_[index].episode.moves()) {
    actions.push_back(encoding_.action(position, move));
    position.play(move);
  }
  return actions;
}

void Batch::replay(int index, std::span<const std::int64_t> actions) {
  require_range("index", index, 0, size() - 1);
  Slot slot = fresh_slot();
  for (const std::int64_t action : actions) {
    if (slot.episode.outcome()) throw StateError("game " + std::to_string(index) + " has an action after its end");
    play(slot, checked_move(slot, action, index));
    slot.episode.judge();
    list_choices(slot);
  }
  slots_[index] = std::move(slot);
}

HALMA_INLINE Move Batch::checked_move(const Slot& slot, std::int64_t action, int index) const {
  Move move{};
  if (encoding_.view(slot.episode.position().turn()).find(slot.choices, slot.lists, action, move)) return move;
  return judged_by_game(slot, action, index);
}

// Slow, but it knows the reason for a refusal.
Move Batch::judged_by_game(const Slot& slot, std::int64_t action, int index) const {
  const std::string where = "game " + std::to_string(index) + ": ";
  try {
    return encoding_.checked_move(game_of(slot), action);
  } catch (const ArgumentError& error) {
    throw ArgumentError(where + error.what());
  } catch (const MoveError& error) {
    throw MoveError(where + error.what());
  }
}

Game Batch::game_of(const Slot& slot) const {
  Game game = *start_;
  for (const Move move : slot.episode.moves()) game.push(move);
  return game;
}

Batch::Slot Batch::fresh_slot() const {
  Slot slot{Episode(start_->position()), encoding_.lists(start_->position()), {}};
  list_choices(slot);
  return slot;
}

void Batch::restart(Slot& slot) const {
  slot.episode.restart();
  slot.lists = encoding_.lists(start_->position());
  list_choices(slot);
}

HALMA_INLINE void Batch::play(Slot& slot, Move move) const {
  const Seat mover = slot.episode.position().turn();
  slot.episode.play(move);
  encoding_.view(mover).follow(slot.lists, move, slot.episode.position());
}

HALMA_INLINE void Batch::list_choices(Slot& slot) const {
  if (slot.episode.outcome()) {
    slot.choices.only_pass = true;
  } else {
    encoding_.view(slot.episode.position().turn()).list(slot.episode.position(), slot.lists, slot.choices);
  }
}

void Batch::check(const BatchOutput& output) const {
  const std::size_t games = slots_.size();
  require_size("observations", output.observations.size(), games * encoding_.observation_size());
  require_size("masks", output.masks.size(), games * encoding_.actions());
  require_size("turns", output.turns.size(), games);
  require_size("rewards", output.rewards.size(), games * encoding_.rules().players());
  require_size("terminated", output.terminated.size(), games);
  require_size("truncated", output.truncated.size(), games);
}

void Batch::write(std::size_t first, std::size_t last, const BatchOutput& output) const {
  const std::size_t players = encoding_.rules().players();
  const std::size_t cells = encoding_.observation_size();
  const std::size_t actions = encoding_.actions();
  std::fill_n(&output.rewards[first * players], (last - first) * players, 0.0F);
  std::fill_n(&output.terminated[first], last - first, false);
  std::fill_n(&output.truncated[first], last - first, false);
  for (std::size_t index = first; index < last; ++index) {
    const Slot& slot = slots_[index];
    const Position& position = slot.episode.position();
    const View& view = encoding_.view(position.turn());
    output.turns[index] = static_cast<std::int8_t>(position.turn());
    view.observe(position, slot.lists, &output.observations[index * cells]);
    view.write_mask(slot.choices, &output.masks[index * actions]);
    if (const auto& outcome = slot.episode.outcome()) write_ending(index, *outcome, output);
  }
}

void Batch::write_ending(std::size_t index, const Outcome& outcome, const BatchOutput& output) const {
  const std::size_t players = encoding_.rules().players();
  std::copy_n(encoding_.rewards(outcome).begin(), players, &output.rewards[index * players]);
  (encoding_.is_cut_off(outcome) ? output.truncated : output.terminated)[index] = true;
}

}  // namespace halma
