#include "eval/hindrances.hpp"

#include <algorithm>

#include "eval/params.hpp"

namespace halma::eval {

Hindrances::Hindrances(const Tables& tables, const Position& root, bool is_on)
    : rules_(*tables.rules),
      blockades_(tables.blockades),
      minds_stranding_(is_on && blockades_.can_strand()),
      minds_intruders_(is_on && rules_.players() > 1 && rules_.options().win == Win::kAll),
      deadline_frees_goals_(rules_.players() == 2 && rules_.options().vacate != 0 &&
                            rules_.options().vacate <= rules_.options().max_moves),
      root_seat_(root.turn()) {
  if (!minds_intruders_ || deadline_frees_goals_) return;
  const Planes& army = root.army(root_seat_);
  if (params::kUseSieges != 0 && blockades_.is_siege(root, root_seat_)) stage_ = Stage::kSiege;
  if (blockades_.is_guarded(root_seat_, army) && !((root.occupied() - army) & rules_.goal(root_seat_)).any())
    stage_ = Stage::kClear;
}

// Early walls usually open by themselves, but not those of a siege.
bool Hindrances::may_wall(const Position& position, Seat seat) const {
  return minds_intruders_ && (stage(seat) != Stage::kRace || blockades_.may_be_guarded(position, seat));
}

bool Hindrances::may_matter(const Position& position) const {
  for (Seat seat = 0; seat < rules_.players(); ++seat) {
    if (!may_wall(position, seat)) continue;
    // Among more than two, a move is rated only by the hindrances of the mover's side.
    const bool may_enter =
        seat != position.turn() && (rules_.players() == 2 || seat == rules_.partner(position.turn()));
    if (may_enter || ((position.occupied() - position.army(seat)) & rules_.goal(seat)).any()) return true;
  }
  return minds_stranding_;
}

Hindrance Hindrances::of(const Armies& armies, Seat seat) {
  const Planes& army = armies[seat];
  Hindrance found{};
  if (minds_stranding_) found.stranded = blockades_.stranded(seat, army);
  if (!minds_intruders_ && found.stranded == 0) return found;
  Planes intruders;
  for (Seat other = 0; other < rules_.players(); ++other)
    if (other != seat) intruders = intruders | (armies[other] & rules_.goal(seat));
  if (!minds_intruders_) {
    found.spared = std::min(found.stranded, intruders.count());
    return found;
  }
  if (!intruders.any() || (stage(seat) == Stage::kRace && !blockades_.is_guarded(seat, army))) return found;

  found.walls = walls_(intruders, army & blockades_.walled_area(seat), [&] { return blockades_.walls(armies, seat); });
  const int holes = (rules_.goal(seat) - army).count();
  const int last_holes = std::min(params::kLastHoles, rules_.options().pieces / 2 + 1);
  if (stage(seat) == Stage::kSiege) {
    found.crowding = blockades_.crowding(armies, seat);
  } else {
    found.risk = params::kIntruderCost * std::max(0, last_holes - holes);
  }
  // An intruder is assumed to leave in the end, unless it has come back or is the root's mover, who knows better.
  if (params::kUseSpoiling == 0) return found;
  if (stage(seat) == Stage::kClear) found.risk += params::kReturnCost;
  if (seat != root_seat_ && holes <= params::kHolesToDeny) found.risk += params::kStayCost;
  return found;
}

// Most moves touch none of the squares on which the seat's hindrances turn.
void Hindrances::after_moves(const Position& position, Seat seat, std::span<const Move> moves, Hindrance* out) {
  Planes area = may_wall(position, seat) ? blockades_.walled_area(seat) : Planes{};
  const Hindrance unchanged = of(position.armies(), seat);
  if (minds_stranding_ && (seat == position.turn() || unchanged.stranded > 0))
    area = area | blockades_.stranding_area(seat);
  Armies armies = position.armies();
  for (const Move move : moves) {
    const bool changes = area.has(move.from) || area.has(move.to);
    if (changes) armies[position.turn()] = after(position.army(position.turn()), move);
    *out++ = changes ? of(armies, seat) : unchanged;
  }
}

}  // namespace halma::eval
