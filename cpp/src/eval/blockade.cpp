#include "eval/blockade.hpp"

#include <algorithm>
#include <bit>

#include "board/kernel/kernel.hpp"
#include "board/step_table.hpp"
#include "eval/params.hpp"
#include "eval/value.hpp"

namespace halma::eval {
namespace {

// Where pieces cannot step aside, the first three to arrive can already help to seal a corner for good. Elsewhere a
// wall matters only once half of the army has arrived.
int fewest_guards(const Options& options) {
  return !options.backward && options.directions < 8 ? 3 : std::max(3, (options.pieces + 1) / 2);
}

// Assigns pieces to squares of the goal, by augmenting paths (Kuhn, 1955).
class Matching {
 public:
  bool add(std::uint32_t reachable) {
    std::uint32_t tried = 0;
    return place(reachable, tried);
  }

 private:
  bool place(std::uint32_t reachable, std::uint32_t& tried) {
    if (const std::uint32_t free = reachable & ~taken_; free != 0) {
      holders_[std::countr_zero(free)] = reachable;
      taken_ |= 1U << std::countr_zero(free);
      return true;
    }
    while ((reachable & ~tried) != 0) {
      const int square = std::countr_zero(reachable & ~tried);
      tried |= 1U << square;
      if (!place(holders_[square], tried)) continue;
      holders_[square] = reachable;
      return true;
    }
    return false;
  }

  std::uint32_t taken_ = 0;
  std::array<std::uint32_t, 32> holders_{};  // by square, what the piece there could reach
};

void spread_back(const Rules& rules, Seat seat, Square square, std::uint32_t hole, std::uint32_t* reachable) {
  reachable[square] |= hole;
  for (int direction = 0; direction < kDirections; ++direction) {
    const auto from = rules.geometry().toward(square, direction ^ 4);
    if (from && rules.mobility(seat).step_from[direction].has(*from) && (reachable[*from] & hole) == 0)
      spread_back(rules, seat, *from, hole, reachable);
  }
}

}  // namespace

Blockades::Blockades(const Rules& rules, const Distances& distances)
    : rules_(rules), distances_(distances), fewest_guards_(fewest_guards(rules.options())) {
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    walled_areas_[seat] = distances.around_goal(seat, 1);
    siege_areas_[seat] = distances.around_goal(seat, rules.geometry().size() * params::kSiegeReach / 100);
    if (rules.options().backward) continue;
    std::uint32_t hole = 1;
    for (const Square square : rules.goal(seat))
      spread_back(rules, seat, square, hole, reachable_[seat].data()), hole *= 2;
    for (const Square square : rules.geometry().board() - rules.goal(seat))
      if (reachable_[seat][square] != hole - 1) narrow_[seat].add(square), can_strand_ = true;
  }
}

int Blockades::stranded(Seat seat, const Planes& army) const {
  if (!(army & narrow_[seat]).any()) return 0;
  Matching matching;
  int left_over = 0;
  for (const Square square : army&(narrow_[seat] | rules_.goal(seat)))
    left_over += matching.add(reachable_[seat][square]) ? 0 : 1;
  return left_over;
}

bool Blockades::is_siege(const Position& position, Seat owner) const {
  const Planes& army = position.army(owner);
  if (2 * (army & siege_areas_[owner]).count() < rules_.options().pieces) return false;
  for (Seat seat = 0; seat < rules_.players(); ++seat) {
    if (seat == owner || !(position.army(seat) & rules_.goal(owner)).any()) continue;
    const int gap = distances_.way_to_go(seat, position.army(seat)) - distances_.way_to_go(owner, army);
    if (gap >= Distances::kStep * params::kSiegeGap) return true;
  }
  return false;
}

bool Blockades::may_be_guarded(const Position& position, Seat owner) const {
  return guards(owner, position.army(owner)) >= fewest_guards_ - (position.turn() == owner ? 1 : 0);
}

// A piece beside the goal counts half.
int Blockades::guards(Seat owner, const Planes& army) const {
  return ((army & rules_.goal(owner)).count() + (army & walled_areas_[owner]).count()) / 2;
}

int Blockades::walls(const Armies& armies, Seat owner) const {
  const Planes guards = armies[owner] & walled_areas_[owner];
  int total = 0;
  for (Seat seat = 0; seat < rules_.players(); ++seat) {
    if (seat == owner) continue;
    for (const Square square : (armies[seat] & rules_.goal(owner)) - rules_.goal(seat))
      total += walls_on_way_out(seat, square, guards, walled_areas_[owner] - rules_.goal(seat));
  }
  return total;
}

int Blockades::crowding(const Armies& armies, Seat owner) const {
  Planes occupied;
  for (const Planes& army : armies) occupied = occupied | (army & walled_areas_[owner]);
  int total = 0;
  int deepest = kInfinite;
  for (Seat seat = 0; seat < rules_.players(); ++seat) {
    for (const Square square : seat == owner ? Planes{} : armies[seat] & rules_.goal(owner)) {
      deepest = std::min(deepest, distances_.to_tip(owner, square));
      int exits = 0;
      for (const Square to : rules_.kernel().reach(rules_.mobility(seat), square, occupied))
        exits += distances_.gain(seat, {square, to}) > 0 ? 1 : 0;
      total += params::kNoExitCost / (exits + 1);
    }
  }
  for (const Square square : armies[owner] & rules_.goal(owner))
    total += params::kCrowdingCost * std::max(0, distances_.to_tip(owner, square) - deepest) / Distances::kStep;
  return total;
}

// A shortest path on which only a guard's square costs anything. Other pieces are taken to move on by themselves.
// It has no retreat in it, since few opponents look for a way out that leads further in.
int Blockades::walls_on_way_out(Seat prisoner, Square start, const Planes& guards, const Planes& area) const {
  const Mobility& mobility = rules_.mobility(prisoner);
  std::array<Square, kSquareSlots> open;  // NOLINT(*-member-init): a stack
  int size = 0;
  Planes seen;
  Planes walls_met;
  const auto reach = [&](Square square) {
    if (seen.has(square)) return;
    seen.add(square);
    if (guards.has(square)) {
      walls_met.add(square);
    } else {
      open[size++] = square;
    }
  };
  reach(start);
  int walls = 0;
  for (; size > 0; ++walls) {
    while (size > 0) {
      const Square square = open[--size];
      if (!area.has(square)) return walls;
      for (int direction = 0; direction < kDirections; ++direction) {
        if (!mobility.step_from[direction].has(square)) continue;
        const Square next = neighbour(square, direction);
        if (distances_.gain(prisoner, {square, next}) <= -Distances::kStep / 2) continue;
        reach(next);
        if (guards.has(next) && mobility.hop_from[direction].has(square)) reach(neighbour(next, direction));
      }
    }
    for (const Square square : walls_met) open[size++] = square;
    walls_met = {};
  }
  return walls;
}

}  // namespace halma::eval
