#include "eval/deadline.hpp"

#include <algorithm>

#include "board/step_table.hpp"
#include "eval/params.hpp"

namespace halma::eval {
namespace {

// What a piece counts for that has no way out of home at all.
constexpr int kLongestWayOut = 7;

// The moves to spare before a deadline. The more crowded the board, the longer enemies can stand in the way.
int margin(const Rules& rules) {
  const int enemies = (rules.players() - 1) * rules.options().pieces;
  const int percent_taken = 100 * enemies / static_cast<int>(rules.geometry().squares().size());
  return enemies == 0 ? 0
                      : std::max(params::kLeastDeadlineMargin,
                                 params::kDeadlineMarginTenths * (percent_taken - params::kRoomyPercent) / 10);
}

}  // namespace

DeadlineRisk::DeadlineRisk(const Rules& rules, const Distances& distances, Seat own_seat)
    : rules_(rules), distances_(distances), own_seat_(own_seat), margin_(margin(rules)) {
  if (rules.options().vacate != 0) area_ = distances.around_home(own_seat, 2);
}

int DeadlineRisk::of(Seat seat, const Planes& army, const Planes& occupied, int moves_made) {
  const Planes at_home = army & rules_.home(seat);
  if (params::kUseDeadlineRisk == 0 || rules_.options().vacate == 0 || !at_home.any()) return 0;
  int late = work(seat, at_home) + margin_ - std::max(0, rules_.options().vacate - moves_made);
  // Its own pieces make way by themselves, unless others hold them up.
  const Planes in_the_way = (occupied - at_home) & area_;
  if (seat == own_seat_ && (in_the_way - army).any())
    late += detours_(at_home, in_the_way, [&] { return detours(at_home, in_the_way); });
  return params::kLateStepCost * std::max(0, late);
}

void DeadlineRisk::add_after(const Position& position, Seat seat, std::span<const Move> moves, int* out) {
  if (rules_.options().vacate == 0) return;
  const bool own_moves = seat == position.turn();
  const Planes& army = position.army(seat);
  const int moves_made = position.moves_made(seat) + (own_moves ? 1 : 0);
  const int unchanged = of(seat, army, position.occupied(), moves_made);
  const bool minds_others = seat == own_seat_ && (army & rules_.home(seat)).any();
  const Planes own_area = own_moves ? rules_.home(seat) : Planes{};
  const Planes area = minds_others ? area_ : own_area;
  for (const Move move : moves) {
    const bool changes = area.has(move.from) || area.has(move.to);
    *out++ += changes ? of(seat, own_moves ? after(army, move) : army, after(position.occupied(), move), moves_made)
                      : unchanged;
  }
}

// Single steps are sure to get a piece out of home in time, and the deepest pieces have to go first, while there are
// others to hop over. A lone army can rely on the hops that its plan finds.
int DeadlineRisk::work(Seat seat, const Planes& at_home) const {
  if (rules_.players() == 1) return at_home.count();
  int total = 0;
  for (const Square square : at_home) {
    const int steps = distances_.steps_out_of_home(seat, square);
    total += steps + std::max(0, steps - 2);
  }
  return total;
}

// The moves that the pieces at home lose by going round those in their way, if those stand still.
int DeadlineRisk::detours(const Planes& at_home, const Planes& in_the_way) const {
  const Mobility& mobility = rules_.mobility(own_seat_);
  const auto leads_to = [&](Square square, const Planes& targets) {
    for (int direction = 0; direction < kDirections; ++direction) {
      if (!mobility.step_from[direction].has(square)) continue;
      const Square next = neighbour(square, direction);
      const bool hops = in_the_way.has(next) && mobility.hop_from[direction].has(square);
      if (targets.has(hops ? neighbour(next, direction) : next)) return true;
    }
    return false;
  };
  Planes out = area_ - rules_.home(own_seat_) - in_the_way;
  int total = 0;
  for (int moves = 1; moves < kLongestWayOut && (at_home - out).any(); ++moves) {
    const Planes nearer = out;
    for (const Square square : rules_.home(own_seat_) - in_the_way - nearer)
      if (leads_to(square, nearer)) out.add(square);
    for (const Square square : at_home - out) total += moves >= distances_.steps_out_of_home(own_seat_, square) ? 1 : 0;
  }
  return total;
}

}  // namespace halma::eval
