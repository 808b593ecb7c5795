#include "halma/batch.hpp"

#include <algorithm>
#include <atomic>
#include <string>
#include <utility>

#include "envs/row_stream.hpp"
#include "envs/slot.hpp"
#include "envs/thread_pool.hpp"
#include "halma/notation.hpp"
#include "support/range.hpp"

namespace halma {
namespace {

// Output of this size would push the games out of the caches. So each row is drafted apart, and then streamed.
constexpr std::size_t kBytesWorthStreaming = 16 << 20;

// Says which game a refusal is about.
template <typename Call>
auto for_game(std::int64_t index, Call call) {
  const auto where = [&] { return "game " + std::to_string(index) + ": "; };
  try {
    return call();
  } catch (const ArgumentError& error) {
    throw ArgumentError(where() + error.what());
  } catch (const MoveError& error) {
    throw MoveError(where() + error.what());
  } catch (const FenError& error) {
    throw FenError(where() + error.what());
  } catch (const StateError& error) {
    throw StateError(where() + error.what());
  }
}

}  // namespace

Batch::Batch(const Game& start, int games, const BatchOptions& options)
    : rules_(start.shared_rules()),
      encoding_(rules_, options.actions, options.aids),
      options_(options),
      pool_(std::make_unique<ThreadPool>(options.threads)) {
  require_range("games", games, 1, kMaxBatchGames);
  require_range("threads", options.threads, 1, kMaxThreads);
  require_range("opening_moves", options.opening_moves, 0, kMaxOpeningMoves);
  start.require_live();
  if (!start.moves().empty()) throw ArgumentError("a batch starts from a game without moves");
  slots_.assign(games, fresh_slot(std::make_shared<const Position>(start.position())));
}

Batch::Batch(const Batch& other)
    : rules_(other.rules_),
      encoding_(other.encoding_),
      options_(other.options_),
      slots_(other.slots_),
      pool_(std::make_unique<ThreadPool>(options_.threads)) {}

Batch::~Batch() = default;

int Batch::size() const { return static_cast<int>(slots_.size()); }

void Batch::observe(const BatchOutput& output) {
  check(output);
  pool_->for_each(slots_.size(), [&](std::size_t first, std::size_t last) { write(first, last, output); });
}

void Batch::step(std::span<const std::int64_t> actions, const BatchOutput& output, std::span<const bool> where,
                 std::uint64_t seed) {
  require_size("actions", actions.size(), slots_.size());
  check(output);
  check(where);
  const auto accepts = [&](std::size_t index) {
    Slot& slot = slots_[index];
    if (!is_chosen(where, index) || slot.episode.is_over()) return true;
    return encoding_.view(slot.episode.position().turn()).find(slot.choices, slot.lists, actions[index], slot.next);
  };
  std::atomic<bool> are_legal = true;
  pool_->for_each(slots_.size(), [&](std::size_t first, std::size_t last) {
    for (std::size_t index = first; index < last; ++index) {
      if (const std::size_t later = index + ThreadPool::kChunk; later < slots_.size()) {
        slots_[later].expect();
        slots_[later].expect_ends(encoding_.view(0).row_of(static_cast<std::uint32_t>(actions[later])), 1);
      }
      if (!accepts(index)) are_legal = false;
    }
  });
  for (int index = 0; !are_legal && index < size(); ++index) {  // in order, so that the first is named
    Slot& slot = slots_[index];
    if (!accepts(index))  // slow, but it knows why not
      slot.next = for_game(index, [&] { return encoding_.checked_move(game_of(slot), actions[index]); });
  }
  pool_->for_each(slots_.size(),
                  [&](std::size_t first, std::size_t last) { advance(first, last, where, seed, output); });
}

void Batch::advance(std::size_t first, std::size_t last, std::span<const bool> where, std::uint64_t seed,
                    const BatchOutput& output) {
  std::array<std::optional<Seat>, ThreadPool::kChunk> movers{};
  for (std::size_t index = first; index < last; ++index) {
    if (const std::size_t later = index + ThreadPool::kChunk; later < slots_.size()) slots_[later].expect();
    Slot& slot = slots_[index];
    slot.expect_ends(0, rules_->options().pieces);
    if (!is_chosen(where, index) || slot.episode.is_over()) continue;
    movers[index - first] = slot.episode.position().turn();
    play(slot, slot.next);
  }
  std::array<EndsTask, ThreadPool::kChunk> tasks;
  std::size_t tasked = 0;
  for (std::size_t index = first; index < last; ++index) {
    Slot& slot = slots_[index];
    if (movers[index - first]) {
      slot.episode.judge();
      tasked += static_cast<std::size_t>(prepare_choices(slot, tasks[tasked]));
    } else if (is_chosen(where, index)) {
      restart(slot, seed_of_game(seed, index));
    }
  }
  rules_->kernel().find_ends(std::span(tasks).first(tasked));
  write(first, last, output);
  if (where.empty() && options_.progress == 0) return;
  const std::size_t players = rules_->players();
  for (std::size_t index = first; index < last; ++index) {
    const std::span rewards = output.rewards.subspan(index * players, players);
    if (const auto mover = movers[index - first]) {
      rewards[*mover] += options_.progress * encoding_.progress(*mover, slots_[index].next);
    } else {
      std::ranges::fill(rewards, 0.0F);
    }
  }
}

void Batch::reset(std::span<const bool> where, std::uint64_t seed) {
  check(where);
  for (std::size_t index = 0; index < slots_.size(); ++index)
    if (is_chosen(where, index)) restart(slots_[index], seed_of_game(seed, index));
}

void Batch::start_from(std::span<const std::int64_t> games, std::span<const std::string> fens) {
  require_size("fens", fens.size(), games.size());
  std::vector<Slot> started;
  for (std::size_t index = 0; index < games.size(); ++index) {
    require_range("a game's index", games[index], 0, size() - 1);
    started.push_back(for_game(games[index], [&] {
      const Game start(rules_, fens[index]);
      start.require_live();
      return fresh_slot(std::make_shared<const Position>(start.position()));
    }));
  }
  for (std::size_t index = 0; index < games.size(); ++index) slots_[games[index]] = std::move(started[index]);
}

void Batch::copy_games(std::span<const std::int64_t> sources, std::span<const std::int64_t> targets) {
  require_size("targets", targets.size(), sources.size());
  std::vector<bool> is_target(slots_.size());
  std::vector<Slot> copies;
  copies.reserve(std::min(sources.size(), slots_.size()));
  for (std::size_t index = 0; index < sources.size(); ++index) {
    require_range("a source", sources[index], 0, size() - 1);
    require_range("a target", targets[index], 0, size() - 1);
    if (is_target[targets[index]]) throw ArgumentError("game " + std::to_string(targets[index]) + " is a target twice");
    is_target[targets[index]] = true;
    copies.push_back(slots_[sources[index]]);
  }
  for (std::size_t index = 0; index < targets.size(); ++index) slots_[targets[index]] = std::move(copies[index]);
}

void Batch::list_actions(std::span<Action> actions) const {
  const std::size_t width = encoding_.most_legal();
  require_size("actions", actions.size(), slots_.size() * width);
  pool_->for_each(slots_.size(), [&](std::size_t first, std::size_t last) {
    for (std::size_t index = first; index < last; ++index) {
      const Slot& slot = slots_[index];
      Action* const row = &actions[index * width];
      std::fill(encoding_.view(slot.episode.position().turn()).write_list(slot.choices, slot.lists, row), row + width,
                -1);
    }
  });
}

void Batch::sample(std::uint64_t seed, std::span<std::int64_t> actions) const {
  require_size("actions", actions.size(), slots_.size());
  pool_->for_each(slots_.size(), [&](std::size_t first, std::size_t last) {
    for (std::size_t index = first; index < last; ++index) {
      const Slot& slot = slots_[index];
      const View& view = encoding_.view(slot.episode.position().turn());
      actions[index] = view.pick(slot.choices, slot.lists, seed_of_game(seed, index));
    }
  });
}

Game Batch::game(int index) const {
  require_range("index", index, 0, size() - 1);
  return game_of(slots_[index]);
}

std::vector<Action> Batch::history(int index) const {
  require_range("index", index, 0, size() - 1);
  std::vector<Action> actions;
  Position position = *slots_[index].episode.first();
  for (const Move move : slots_[index].episode.moves()) {
    actions.push_back(encoding_.action(position, move));
    position.play(move);
  }
  return actions;
}

void Batch::replay(int index, std::span<const std::int64_t> actions) {
  require_range("index", index, 0, size() - 1);
  Slot slot = fresh_slot(slots_[index].episode.first());
  for (const std::int64_t action : actions) {
    if (slot.episode.is_over()) throw StateError("game " + std::to_string(index) + " has an action after its end");
    Move move{};
    // Any legal move will do, since another release may have offered other forward moves.
    if (!encoding_.view(slot.episode.position().turn()).find(slot.choices, slot.lists, action, move))
      move = for_game(index, [&] { return encoding_.legal_move(game_of(slot), action); });
    play(slot, move);
    slot.episode.judge();
    list_choices(slot);
  }
  slots_[index] = std::move(slot);
}

Game Batch::game_of(const Slot& slot) const {
  Game game(rules_, fen(*slot.episode.first()));
  for (const Move move : slot.episode.moves()) game.push(move);
  return game;
}

Batch::Slot Batch::fresh_slot(std::shared_ptr<const Position> first) const {
  const PieceLists lists = encoding_.lists(*first);
  Slot slot{Episode(std::move(first)), {}, lists, {}};
  list_choices(slot);
  return slot;
}

void Batch::restart(Slot& slot, std::uint64_t seed) const {
  slot.episode.restart_at_random(options_.opening_moves * rules_->players(), seed);
  slot.lists = encoding_.lists(slot.episode.position());
  list_choices(slot);
}

HALMA_INLINE void Batch::play(Slot& slot, Move move) const {
  const Seat mover = slot.episode.position().turn();
  slot.episode.play(move);
  encoding_.view(mover).follow(slot.lists, move, slot.episode.position());
}

HALMA_INLINE bool Batch::prepare_choices(Slot& slot, EndsTask& task) const {
  const Position& position = slot.episode.position();
  slot.choices.only_pass = true;
  return !slot.episode.is_over() && encoding_.view(position.turn()).list(position, slot.lists, slot.choices, task);
}

void Batch::list_choices(Slot& slot) const {
  if (EndsTask task{}; prepare_choices(slot, task)) rules_->kernel().find_ends({&task, 1});
}

void Batch::check(std::span<const bool> where) const {
  if (!where.empty()) require_size("where", where.size(), slots_.size());
}

void Batch::check(const BatchOutput& output) const {
  const std::size_t games = slots_.size();
  require_size("observations", output.observations.size(), games * encoding_.observation_size());
  if (!output.masks.empty()) require_size("masks", output.masks.size(), games * encoding_.actions());
  require_size("turns", output.turns.size(), games);
  require_size("rewards", output.rewards.size(), games * encoding_.rules().players());
  require_size("terminated", output.terminated.size(), games);
  require_size("truncated", output.truncated.size(), games);
}

void Batch::write(std::size_t first, std::size_t last, const BatchOutput& output) const {
  const std::size_t players = encoding_.rules().players();
  const std::size_t cells = encoding_.observation_size();
  const std::size_t actions = output.masks.empty() ? 0 : encoding_.actions();
  const bool is_large = output.observations.size() + output.masks.size() >= kBytesWorthStreaming;
  const StreamLines stream = is_large ? encoding_.view(0).stream_lines() : nullptr;
  RowStream observations(&output.observations[first * cells], cells, stream);
  RowStream masks(output.masks.data() + first * actions, actions, stream);
  std::fill_n(&output.rewards[first * players], (last - first) * players, 0.0F);
  std::fill_n(&output.terminated[first], last - first, false);
  std::fill_n(&output.truncated[first], last - first, false);
  for (std::size_t index = first; index < last; ++index) {
    const Slot& slot = slots_[index];
    const Position& position = slot.episode.position();
    const View& view = encoding_.view(position.turn());
    output.turns[index] = static_cast<std::int8_t>(position.turn());
    view.observe(position, slot.lists, observations.row());
    observations.advance();
    if (actions != 0) view.write_mask(slot.choices, slot.lists, masks.row());
    masks.advance();
    if (slot.episode.is_over()) write_ending(index, output);
  }
}

void Batch::write_ending(std::size_t index, const BatchOutput& output) const {
  const Episode& episode = slots_[index].episode;
  const Outcome outcome = encoding_.judged(episode.position(), episode.outcome());
  const std::size_t players = encoding_.rules().players();
  std::copy_n(encoding_.rewards(outcome).begin(), players, &output.rewards[index * players]);
  (encoding_.is_cut_off(outcome) ? output.truncated : output.terminated)[index] = true;
}

}  // namespace halma
