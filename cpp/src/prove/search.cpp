#include "prove/search.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace halma::prove {

// A node of the race takes about as long as one of the search.
constexpr race::LostRace::Budget kRaceBudget{50'000, 1};

Search::Search(const Game& game, const eval::Tables& tables, const Shared& shared, std::uint64_t most_bytes)
    : root_(game.position()),
      keys_(shared.keys),
      facts_(shared.facts),
      popularity_(shared.popularity),
      most_bytes_(most_bytes),
      camps_(tables.distances.camps()),
      guide_(game, tables, popularity_),
      lost_race_(game.rules(), kRaceBudget) {}

void Search::begin(Round round) {
  close_from(0, {});
  frames_.clear();
  choices_.clear();
  result_.reset();
  round_ = round;
}

std::optional<int> Search::run(const std::atomic<bool>& stop) {
  while (!result_ && !stop.load(std::memory_order_relaxed) && !facts_.is_crowded()) step();
  return result_;
}

void Search::find_slots_again() {
  place_in_open_.clear();
  for (Open& open : open_) {
    open.slot = facts_.find_or_add(open.key);
    place_in_open_.emplace(open.slot, place_in_open_.size());
  }
}

void Search::step() {
  std::optional<Answer> answer;
  if (frames_.empty()) {
    answer = enter(root_, keys_.of(root_, round_.attacker));
  } else if (const Frame& top = frames_.back();
             choices_.size() == top.first_choice || decides(top.position, top.best.value)) {
    answer = leave();
  } else {
    answer = try_next_choice();
  }
  if (!answer) return;
  if (frames_.empty()) {
    result_ = answer->value;
  } else {
    take(frames_.back().position, frames_.back().best, frames_.back().move, *answer);
  }
}

// The move's answer, if it needs no frame of its own.
std::optional<Search::Answer> Search::try_next_choice() {
  Frame& frame = frames_.back();
  Choice choice = choices_.back();
  choices_.pop_back();
  frame.move = choice.move;
  const bool is_first = std::exchange(frame.is_fresh, false);
  Keys::Pair keys = frame.keys;
  keys_.play(keys, frame.position, choice.move);
  if (const Slot* slot = facts_.find(keys_.smaller(keys), facts_.home_of(keys_.smaller(keys)))) {
    if (const std::optional<Answer> known = recall(slot)) return known;
    // After the first move the threads share them out, as in ABDADA (Weill, 1996).
    if (FactTable::fact(slot).visitors > 0 && !choice.was_put_off && !is_first) {
      choice.was_put_off = true;
      choices_.insert(choices_.begin() + static_cast<std::ptrdiff_t>(frame.first_choice), choice);
      return {};
    }
  }
  Position child = frame.position;
  child.play(choice.move);
  return enter(child, keys);
}

std::optional<Search::Answer> Search::enter(const Position& position, const Keys::Pair& keys) {
  nodes_.store(nodes() + 1, std::memory_order_relaxed);
  const std::size_t first = choices_.size();
  const std::optional<int> lost = lost_race_.plies(position);
  Answer best = lost ? Answer{attacks(position) ? kHeld : kWin - *lost} : list_choices(position, keys);
  if (!lost && !decides(position, best.value)) rank_choices(position, best, first);

  constexpr std::size_t kBytesWhileOpen = sizeof(Open) + 48;
  const std::size_t bytes =
      frames_.size() * sizeof(Frame) + 2 * choices_.size() * sizeof(Choice) + open_.size() * kBytesWhileOpen;
  if (bytes > most_bytes_) best = {kGivenUp}, has_lacked_memory_ = true;
  if (bytes > most_bytes_ || decides(position, best.value)) choices_.resize(first);

  popularity_.count(position.army(1 - position.turn()));
  const Key& key = keys_.smaller(keys);
  Slot* const slot = facts_.find_or_add(key);
  if (choices_.size() == first && (best.oldest_open == SIZE_MAX || best.value >= round_.high)) {
    FactTable::update(slot, fact_for(best.value), 0);
    return Answer{best.value};
  }
  FactTable::update(slot, {}, 1);
  place_in_open_.emplace(slot, open_.size());
  frames_.push_back({position, keys, best, first, open_.size(), {}});
  open_.push_back({key, slot});
  return {};
}

Search::Answer Search::leave() {
  const Frame& frame = frames_.back();
  Answer best = frame.best;
  const std::size_t place = frame.place_in_open;
  choices_.resize(frame.first_choice);
  frames_.pop_back();
  if (best.value >= round_.high) close_from(place + 1, {});
  if (best.value >= round_.high || best.oldest_open >= place) {
    close_from(place, fact_for(best.value));
    best = {best.value};
  }
  return best;
}

void Search::close_from(std::size_t place, Fact learned) {
  for (; open_.size() > place; open_.pop_back()) {
    FactTable::update(open_.back().slot, learned, -1);
    place_in_open_.erase(open_.back().slot);
  }
}

Fact Search::fact_for(int value) const {
  Fact fact;
  (value >= round_.high ? fact.reach : fact.held_to) = static_cast<std::int16_t>(value);
  return fact;
}

// Counts what a move leads to toward the position's best.
void Search::take(const Position& position, Answer& best, Move move, Answer child) const {
  if (is_win(child.value) && child.value != kWin) {
    const bool is_too_far = child.value == kDecided + 1;
    if (is_too_far || (attacks(position) && may_repeat(position, move))) child.value = kGivenUp;
  }
  if (is_win(child.value)) --child.value;
  if (attacks(position)) {
    best = {std::max(best.value, child.value), std::min(best.oldest_open, child.oldest_open)};
  } else if (std::pair(child.value, ~child.oldest_open) < std::pair(best.value, ~best.oldest_open)) {
    best = child;
  }
}

std::optional<Search::Answer> Search::recall(const Slot* slot) const {
  const Fact fact = FactTable::fact(slot);
  if (fact.held_to == kHeld) return Answer{kHeld};
  if (fact.reach >= round_.high) return Answer{fact.reach};
  if (fact.held_to <= round_.low) return Answer{fact.held_to};
  if (fact.visitors == 0) return {};
  const auto open = place_in_open_.find(slot);
  if (open == place_in_open_.end()) return {};
  return Answer{kHeld, open->second};
}

std::optional<int> Search::value_at_end(const Position& position, Move move) const {
  Position child = position;
  child.play(move);
  const std::optional<Result> result = final_result(child, round_.attacker);
  if (!result) return {};
  return result == Result::kWin ? kWin : kHeld;
}

// Returns the best of the moves that the rules or the table answer, and leaves the others as choices. So a move into
// what is proved already is always preferred, which keeps a proof small.
Search::Answer Search::list_choices(const Position& position, const Keys::Pair& keys) {
  const MoveList moves = position.legal_moves();
  for (int index = 0; index < moves.size(); ++index) {
    auto& [key, home] = children_[index];
    keys_.key_after(keys, position, moves[index], key);
    prefetch(home = facts_.home_of(key));
  }
  const Options& options = position.rules().options();
  const bool any_may_end = options.vacate != 0 || options.count_at_limit || options.equal_moves;
  const bool is_calm = position.is_calm();
  const auto may_end = [&](Move move) { return any_may_end || (!is_calm && camps_.has(move.to)); };
  Answer best{attacks(position) ? kHeld : kWin};
  for (int index = 0; index < moves.size(); ++index) {
    const Move move = moves[index];
    if (const std::optional<int> value = may_end(move) ? value_at_end(position, move) : std::nullopt) {
      take(position, best, move, {*value});
      if (decides(position, *value)) break;
      continue;
    }
    const Slot* slot = facts_.find(children_[index].first, children_[index].second);
    if (const std::optional<Answer> known = slot != nullptr ? recall(slot) : std::nullopt) {
      take(position, best, move, *known);
    } else {
      choices_.push_back({move, false, 0});
    }
  }
  return best;
}

// The evaluation answers the choices that lie beyond the thresholds, and orders the rest.
void Search::rank_choices(const Position& position, Answer& best, std::size_t first) {
  const std::span<Choice> choices = std::span(choices_).subspan(first);
  if (choices.empty()) return;
  std::array<Move, kMaxMoves> moves;
  std::array<Guide::Guess, kMaxMoves> guesses;
  for (std::size_t index = 0; index < choices.size(); ++index) moves[index] = choices[index].move;
  guide_.guess(position, round_.attacker, {moves.data(), choices.size()}, guesses.data());
  std::size_t kept = 0;
  for (std::size_t index = 0; index < choices.size(); ++index) {
    const auto [value, rank] = guesses[index];
    if (value >= round_.high || value <= round_.low) {
      take(position, best, moves[index], {value});
    } else {
      choices[kept++] = {moves[index], false, rank};
    }
  }
  std::ranges::sort(choices.first(kept), {},
                    [](const Choice& one) { return std::tuple(one.rank, one.move.from, one.move.to); });
  choices_.resize(first + kept);
}

}  // namespace halma::prove
