#include "halma/batch.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <string>
#include <utility>

#include "envs/episode.hpp"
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

template <typename T>
std::span<T> row(std::span<T> rows, std::size_t index, std::size_t width) {
  return rows.subspan(index * width, width);
}

}  // namespace

struct Batch::Slot {
  Episode episode;
  Choices choices;
};

Batch::Batch(const Game& start, int games, int threads)
    : encoding_(start.shared_rules()), start_(std::make_shared<const Game>(start)), threads_(threads) {
  require_range("games", games, 1, kMaxBatchGames);
  require_range("threads", threads, 1, kMaxThreads);
  start.require_live();
  if (!start.moves().empty()) throw ArgumentError("a batch starts from a game without moves");
  Slot fresh{Episode(start_->position()), {}};
  list_choices(fresh);
  slots_.assign(games, fresh);
}

Batch::Batch(const Batch& other) = default;
Batch::~Batch() = default;

int Batch::size() const { return static_cast<int>(slots_.size()); }

void Batch::observe(const BatchOutput& output) {
  check(output);
  for (std::size_t index = 0; index < slots_.size(); ++index) write(index, output);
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
    if (!slots_[index].episode.outcome()) slots_[index].episode.play(moves[index]);
  for (std::size_t index = first; index < last; ++index) {
    Episode& episode = slots_[index].episode;
    if (episode.outcome()) {
      episode.restart();
    } else {
      episode.judge();
    }
    write(index, output);
  }
}

void Batch::reset(std::span<const bool> where) {
  require_size("where", where.size(), slots_.size());
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    if (!where[index]) continue;
    slots_[index].episode.restart();
    list_choices(slots_[index]);
  }
}

void Batch::sample(std::uint64_t seed, std::span<std::int64_t> actions) const {
  require_size("actions", actions.size(), slots_.size());
  const std::uint64_t stream = scramble(seed);
  for (std::size_t index = 0; index < slots_.size(); ++index) {
    const std::span<const Action> legal = slots_[index].choices.actions();
    actions[index] = legal[scramble(stream + index) % legal.size()];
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
  Slot slot{Episode(start_->position()), {}};
  list_choices(slot);
  for (const std::int64_t action : actions) {
    if (slot.episode.outcome()) throw StateError("game " + std::to_string(index) + " has an action after its end");
    slot.episode.play(checked_move(slot, action, index));
    slot.episode.judge();
    list_choices(slot);
  }
  slots_[index] = std::move(slot);
}

Move Batch::checked_move(const Slot& slot, std::int64_t action, int index) const {
  if (slot.choices.contains(action))
    return encoding_.move(slot.choices, slot.episode.position().turn(), static_cast<Action>(action));
  const std::string where = "game " + std::to_string(index) + ": ";
  try {
    return encoding_.checked_move(game_of(slot), action);  // slow, but it knows the reason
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

void Batch::list_choices(Slot& slot, std::span<bool> mask) const {
  if (!slot.episode.outcome()) {
    encoding_.list(slot.episode.position(), slot.episode.lists(), slot.choices, mask);
    return;
  }
  *slot.choices.refill(1) = static_cast<Action>(encoding_.pass());
  std::ranges::fill(mask, false);
  if (!mask.empty()) mask[encoding_.pass()] = true;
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

void Batch::write(std::size_t index, const BatchOutput& output) {
  const Episode& episode = slots_[index].episode;
  const Position& position = episode.position();
  encoding_.observe(position, episode.lists(), position.turn(),
                    row(output.observations, index, encoding_.observation_size()));
  list_choices(slots_[index], row(output.masks, index, encoding_.actions()));
  output.turns[index] = static_cast<std::int8_t>(position.turn());

  const auto& outcome = episode.outcome();
  const auto rewards = outcome ? encoding_.rewards(*outcome) : std::array<float, kMaxSeats>{};
  const int players = encoding_.rules().players();
  std::copy_n(rewards.begin(), players, row(output.rewards, index, players).begin());
  output.terminated[index] = outcome && outcome->reason != Reason::kMoveLimit;
  output.truncated[index] = outcome && outcome->reason == Reason::kMoveLimit;
}

}  // namespace halma
