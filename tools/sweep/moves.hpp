// One army's moves against thousands of opponent armies at once.
#pragma once

#include <algorithm>
#include <utility>

#include "armies.hpp"
#include "support/large_buffer.hpp"

namespace halma::sweep {

using Lanes = std::array<Lane, kMostLanes>;

// A set of a group's armies, in whatever form its source keeps it. These two stand for the empty and the full one.
using Set = const void*;
inline const Set kNoOpponent = nullptr;
inline const Set kEveryOpponent = &kAll;

inline bool is_empty(const Lane* lanes, int count) {
  Lane any{};
  for (int i = 0; i < count; ++i) any |= lanes[i];
  return is_empty(any);
}

// Takes out of `open` the opponents against which the army has a legal move into a set of the source. `source.find(id)`
// gives the set of the army after a move, and `source.remove(set, id, army, legal, open)` takes out its legal part.
// It tries either the moves that go forward, or those that stay on their diagonal.
template <bool kSideways, typename Source>
class Mover {
 public:
  Mover(const ArmyList& armies, Army army, const ArmyList::Successors& successors, const Group& opponents,
        const Source& source, Lane* open)
      : armies_(armies), army_(army), successors_(successors), opponents_(opponents), source_(source), open_(open) {}

  void move() {
    find_forced_jumps();
    int piece = 0;
    for_each_bit(army_, [&](int from) { try_steps(piece++, from); });
    // These come last, because they have to be unpacked and may no longer be needed.
    while (waiting_ > 0) take_step(steps_[--waiting_]);
    piece = 0;
    for_each_bit(army_, [&](int from) { try_chains(piece++, from); });
  }

 private:
  static constexpr int kFirstWay = kSideways ? kForward : 0;

  struct Step {
    Set set;
    ArmyList::Id id;
    int from;
    int to;
  };

  void find_forced_jumps() {
    for_each_bit(army_ & armies_.home, [&](int from) {
      for (int way = 0; way < kForward; ++way) {
        const int hurdle = armies_.step[from][way];
        const int landing = armies_.hop[from][way];
        if (landing == kOffBoard || has(army_, landing) || !has(opponents_.reach & ~army_, hurdle)) continue;
        if (!std::exchange(may_be_forced_, true)) std::fill_n(free_.begin(), lanes_, kAll);
        const Lane* over = opponents_.on(hurdle);
        const Lane* onto = opponents_.on(landing);
        for (int i = 0, lanes = lanes_; i < lanes; ++i) free_[i] &= ~over[i] | onto[i];
      }
    });
  }

  void remove(const Step& move, const Lane* legal) {
    if (move.set == kEveryOpponent) {
      for (int i = 0, lanes = lanes_; i < lanes; ++i) open_[i] &= ~legal[i];
    } else if (move.set != kNoOpponent) {
      source_.remove(move.set, move.id, army_ ^ bit(move.from) ^ bit(move.to), legal, open_);
    }
  }

  // What is still open, and has no forced jump.
  const Lane* unforced() {
    if (!may_be_forced_) return open_;
    for (int i = 0, lanes = lanes_; i < lanes; ++i) legal_[i] = open_[i] & free_[i];
    return legal_.data();
  }

  void try_steps(int piece, int from) {
    for (int way = kFirstWay; way < (kSideways ? kWays : kForward); ++way) {
      const ArmyList::Id id = successors_[piece][way];
      if (id == ArmyList::kNone) continue;
      const Step step{source_.find(id), id, from, armies_.step[from][way]};
      if (step.set == kEveryOpponent) {
        take_step(step);
      } else if (step.set != kNoOpponent) {
        prefetch(step.set);
        steps_[waiting_++] = step;
      }
    }
  }

  void take_step(const Step& step) {
    const Lane* free = unforced();
    const Lane* onto = opponents_.on(step.to);
    Lane any{};
    for (int i = 0, lanes = lanes_; i < lanes; ++i) any |= legal_[i] = free[i] & ~onto[i];
    if (!is_empty(any)) remove(step, legal_.data());
  }

  template <typename Visit>
  void for_each_hop(int from, Visit visit) const {
    for (int way = kFirstWay; way < kWays; ++way) {
      const int landing = armies_.hop[from][way];
      if (landing != kOffBoard && !has(army_, landing) && has(army_ | opponents_.reach, armies_.step[from][way]))
        visit(way, armies_.step[from][way], landing);
    }
  }

  void try_chains(int piece, int from) {
    // First without the lanes, for the squares that any of the opponents might let it reach.
    std::array<Set, 9> sets{};
    Army ends = 0;
    bool is_of_use = false;
    for (Army left = bit(from); left != 0;) {
      const int square = std::countr_zero(left);
      left &= left - 1;
      for_each_hop(square, [&](int /*way*/, int /*hurdle*/, int landing) {
        if (has(ends, landing)) return;
        ends |= bit(landing), left |= bit(landing);
        if (!kSideways && armies_.diagonal[landing] == armies_.diagonal[from]) return;
        const int place = armies_.place_in_plane[landing];
        is_of_use |= (sets[place] = source_.find(successors_[piece][kWays + place])) != kNoOpponent;
      });
    }
    if (!is_of_use || is_empty(open_, lanes_)) return;

    reached_ = changed_ = 0;
    const Lane* free = unforced();
    for_each_hop(from, [&](int way, int hurdle, int landing) {
      const bool is_forced = way < kForward && has(armies_.home, from) && !has(army_, hurdle);
      hop(is_forced ? open_ : free, hurdle, landing);
    });
    while (changed_ != 0) {
      const int square = std::countr_zero(changed_);
      changed_ &= changed_ - 1;
      for_each_hop(square, [&](int /*way*/, int hurdle, int landing) { hop(reach_of(square), hurdle, landing); });
    }
    for_each_bit(reached_, [&](int to) {
      const int place = armies_.place_in_plane[to];
      remove({sets[place], successors_[piece][kWays + place], from, to}, reach_of(to));
    });
  }

  Lane* reach_of(int square) { return reach_[armies_.place_in_plane[square]].data(); }

  void hop(const Lane* start, int hurdle, int landing) {
    const Lane* over = opponents_.on(hurdle);
    const Lane* onto = opponents_.on(landing);
    const Lane own = has(army_, hurdle) ? kAll : Lane{};
    Lane* reach = reach_of(landing);
    Lane news{};
    if (has(reached_, landing)) {
      for (int i = 0, lanes = lanes_; i < lanes; ++i) {
        const Lane more = start[i] & (own | over[i]) & ~onto[i] & ~reach[i];
        news |= more, reach[i] |= more;
      }
    } else {
      for (int i = 0, lanes = lanes_; i < lanes; ++i) news |= reach[i] = start[i] & (own | over[i]) & ~onto[i];
    }
    if (!is_empty(news)) reached_ |= bit(landing), changed_ |= bit(landing);
  }

  const ArmyList& armies_;
  Army army_;
  const ArmyList::Successors& successors_;
  const Group& opponents_;
  const Source& source_;
  Lane* open_;
  int lanes_ = opponents_.lanes;
  bool may_be_forced_ = false;
  int waiting_ = 0;
  Army reached_ = 0;
  Army changed_ = 0;
  std::array<Step, kPieces * kForward> steps_;
  Lanes free_;
  Lanes legal_;
  std::array<Lanes, 9> reach_;  // by place in the plane
};

}  // namespace halma::sweep
