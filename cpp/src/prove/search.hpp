#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

#include "prove/facts.hpp"
#include "prove/guide.hpp"
#include "race/lost_race.hpp"

namespace halma::prove {

// One thread's depth-first AND/OR search, on a stack of its own so that it can pause.
//
// A line that comes back to a position still in question counts for the defender, but only for the time being. As in
// Tarjan's algorithm, such results stay open until their strongly connected component is complete. If the attacker
// turns out to win a position instead, all that are open above it are forgotten. So no stored fact depends on a path.
class Search {
 public:
  struct Shared {
    const Keys& keys;
    FactTable& facts;
    Popularity& popularity;
  };

  // A line that would need more than so many bytes of stack is given up.
  Search(const Game& game, const eval::Tables& tables, const Shared& shared, std::uint64_t most_bytes);

  // Drops the round that was under way.
  void begin(Round round);
  // The root's value, once it is known. It pauses when `stop` is set or the table is crowded.
  std::optional<int> run(const std::atomic<bool>& stop);
  // Call this when the table has made room.
  void find_slots_again();
  bool has_lacked_memory() const { return has_lacked_memory_; }
  std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }

 private:
  using Slot = FactTable::Slot;

  // `oldest_open` is the first place in `open_` that the value relies on.
  struct Answer {
    int value;
    std::size_t oldest_open = SIZE_MAX;
  };
  struct Choice {
    Move move;
    bool was_put_off;
    int rank;
  };
  struct Frame {
    Position position;
    Keys::Pair keys;
    Answer best;
    std::size_t first_choice;
    std::size_t place_in_open;
    Move move;
    bool is_fresh = true;
  };
  struct Open {
    Key key;
    Slot* slot;
  };

  bool attacks(const Position& position) const { return position.turn() == round_.attacker; }
  bool decides(const Position& position, int value) const { return attacks(position) == (value >= round_.high); }
  void step();
  std::optional<Answer> try_next_choice();
  std::optional<Answer> enter(const Position& position, const Keys::Pair& keys);
  Answer leave();
  void take(const Position& position, Answer& best, Move move, Answer child) const;
  std::optional<Answer> recall(const Slot* slot) const;
  std::optional<int> value_at_end(const Position& position, Move move) const;
  Answer list_choices(const Position& position, const Keys::Pair& keys);
  void rank_choices(const Position& position, Answer& best, std::size_t first);
  Fact fact_for(int value) const;
  void close_from(std::size_t place, Fact learned);

  const Position& root_;
  const Keys& keys_;
  FactTable& facts_;
  Popularity& popularity_;
  std::size_t most_bytes_;
  bool has_lacked_memory_ = false;
  Planes camps_;
  Guide guide_;
  race::LostRace lost_race_;
  Round round_{};
  std::optional<int> result_;
  std::atomic<std::uint64_t> nodes_ = 0;

  std::deque<Frame> frames_;
  // The moves that each frame has yet to try, its best last.
  std::vector<Choice> choices_;
  std::deque<Open> open_;
  std::unordered_map<const Slot*, std::size_t> place_in_open_;
  std::vector<std::pair<Key, Slot*>> children_ = decltype(children_)(kMaxMoves);
};

}  // namespace halma::prove
