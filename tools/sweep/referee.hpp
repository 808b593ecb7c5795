// Single positions, as pairs of army numbers, and their results by the sweep.
#pragma once

#include "children.hpp"
#include "halma/position.hpp"
#include "store.hpp"
#include "support/large_buffer.hpp"

namespace halma::sweep {

using Id = ArmyList::Id;

// Each army is in its own frame, so a pair serves for either colour.
struct Pair {
  Id attacker;
  Id defender;
};

class Referee {
 public:
  Referee(const Rules& rules, const ArmyList& list, const Store& store)
      : armies(list), moves(list), rules_(rules), store_(store), by_id_(2 * list.all.size()), images_(by_id_.size()) {
    for (Id id = 0; id < by_id_.size(); id += 2) {
      if (armies.all[id / 2] == 0) continue;
      by_id_[id] = armies.all[id / 2];
      by_id_[id + 1] = armies.mirror(by_id_[id]);
      images_[id] = armies.id(by_id_[id + 1]);
      images_[id + 1] = id;
    }
  }

  Army army(Id id) const { return by_id_[id]; }
  int progress(Id id) const { return armies.group_of(id / 2).progress; }
  Id image(Id id) const { return images_[id]; }
  // Of a pair and its mirror image, always the same one.
  Pair canonical(Pair pair) const {
    if (pair.attacker % 2 == 1) return {pair.attacker - 1, image(pair.defender)};
    return {pair.attacker,
            image(pair.attacker) == pair.attacker ? std::min(pair.defender, image(pair.defender)) : pair.defender};
  }

  Pair pair_of(const Position& position, Seat attacker) const {
    const auto id_of = [&](Seat seat) {
      Army army = 0;
      for (const Square square : position.army(seat)) army |= bit(turned(seat, rules_.geometry().index(square)));
      return armies.id(army);
    };
    return {id_of(attacker), id_of(1 - attacker)};
  }

  Position position(Seat seat, Army mover, Army opponent) const {
    const std::vector<Square>& squares = rules_.geometry().squares();
    Armies both{};
    for_each_bit(mover, [&](int index) { both[seat].add(squares[turned(seat, index)]); });
    for_each_bit(opponent, [&](int index) { both[1 - seat].add(squares[turned(1 - seat, index)]); });
    return {rules_, both, seat, 1};
  }

  bool defender_is_lost(Pair pair) const { return store_.is_lost(pair.defender, pair.attacker); }

  // With the attacker to move.
  bool attacker_wins(Pair pair) const {
    // One look-up settles most races.
    if (store_.is_lost(pair.attacker, pair.defender)) return false;
    // All rows are fetched before the first is read.
    std::array<std::pair<Id, Set>, Children::kMost> rows;
    auto end = rows.begin();
    for (const Army next : moves(army(pair.attacker), army(pair.defender))) end++->first = armies.id(next);
    for (auto& [id, row] : std::span(rows.begin(), end)) row = store_.row_of(pair.defender, id), prefetch(row);
    return std::any_of(rows.begin(), end,
                       [&](const auto& one) { return store_.is_lost(pair.defender, one.first, one.second); });
  }

  bool can_win(const Position& position, Seat seat) const {
    if (position.is_over()) return position.has_won(seat);
    const Pair pair = pair_of(position, seat);
    return position.turn() == seat ? attacker_wins(pair) : defender_is_lost(pair);
  }

  const ArmyList& armies;
  const MoveGenerator moves;

 private:
  int turned(Seat seat, int index) const { return seat == 0 ? index : armies.squares - 1 - index; }

  const Rules& rules_;
  const Store& store_;
  std::vector<Army> by_id_;
  std::vector<Id> images_;
};

}  // namespace halma::sweep
