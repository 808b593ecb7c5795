#include "race/race.hpp"

#include <algorithm>

#include "board/chains.hpp"
#include "board/movegen.hpp"
#include "board/step_table.hpp"

namespace halma::race {

Race::Race(const Rules& rules, Seat seat, const Planes& obstacles, const Planes& enemies, int moves_to_vacate)
    : rules_(&rules),
      seat_(seat),
      obstacles_(obstacles),
      enemies_(enemies),
      moves_to_vacate_(moves_to_vacate),
      target_(rules.goal(seat) - obstacles),
      can_finish_(rules.options().win == Win::kFilled ? target_.any() : target_ == rules.goal(seat)),
      all_must_arrive_(target_ == rules.goal(seat)) {
  measure_steps();
  if (!rules.options().backward && all_must_arrive_) find_traps();
}

Race::Race(const Rules& rules, const Planes& target)
    : rules_(&rules), seat_(0), moves_to_vacate_(kNever), target_(target), can_finish_(true), all_must_arrive_(true) {
  measure_steps();
  if (!rules.options().backward) find_traps();
}

Race solitaire_race(const Position& position) {
  const int vacate = position.rules().options().vacate;
  return {
      position.rules(), 0, {}, {}, vacate == 0 ? kNever : std::clamp(vacate - position.move_number() + 1, 0, kNever)};
}

// Where such a hop begins, if the army is not in its way.
std::optional<Square> Race::hop_over_obstacle_to(Square landing, int direction) const {
  if (reach_ == 1 && !obstacles_.has(neighbour(landing, direction ^ 4))) return {};  // the usual case, decided quickly
  const auto back = find_hop(*rules_, obstacles_, landing, direction ^ 4);
  if (!back || !rules_->mobility(seat_).hop_from[direction].has(back->to)) return {};
  return back->to;
}

void Race::measure_steps() {
  const Mobility& mobility = rules_->mobility(seat_);
  std::array<Square, kSquareSlots> queue{};
  int size = 0;
  const auto reach = [&](Square square, int steps) {
    if (steps_[square] != kCutOff || obstacles_.has(square)) return;
    steps_[square] = static_cast<std::uint8_t>(steps);
    queue[size++] = square;
  };
  steps_.fill(kCutOff);
  for (const Square square : target_) reach(square, 0);
  const bool has_obstacles = obstacles_.any();
  for (int begin = 0, steps = 0; begin < size; ++steps) {
    for (int i = begin; has_obstacles && i < size; ++i) {
      for (int direction = 0; direction < kDirections; ++direction) {
        if (const auto from = hop_over_obstacle_to(queue[i], direction)) reach(*from, steps);
      }
    }
    for (const int end = size; begin < end; ++begin) {
      for (int direction = 0; direction < kDirections; ++direction) {
        const Square from = neighbour(queue[begin], direction ^ 4);
        if (!mobility.step_from[direction].has(from) || neighbour(from, direction) != queue[begin]) continue;
        reach(from, steps + 1);
        if (target_.has(queue[begin]) && !target_.has(from)) doorstep_.add(from);
      }
    }
  }
}

// Without backward moves no piece recrosses a diagonal, nor, with four directions, a rank or a file.
void Race::find_traps() {
  const Geometry& geometry = rules_->geometry();
  const Point corner = geometry.point(rules_->goal_corner(seat_));
  for (const Point weights : {Point{1, 1}, Point{1, 0}, Point{0, 1}}) {
    std::array<Planes, 32> lines{};
    for (const Square square : geometry.squares()) {
      const Point left = rules_->gain(seat_, corner - geometry.point(square));
      lines[left.x * weights.x + left.y * weights.y].add(square);
    }
    Planes area;
    for (const Planes& line : lines) {
      area = area | line;
      if (!(target_ - area).any()) break;
      if ((area - target_).any()) traps_.push_back({area, (area & target_).count()});
    }
    if (rules_->options().directions != 4) break;
  }
}

bool Race::can_vacate(const Planes& army, int moves_made) const {
  const int moves_left = std::max(moves_to_vacate_ - moves_made, 0);
  return moves_left >= kMaxPieces || (army & rules_->home(seat_)).count() <= moves_left;
}

MoveList Race::moves(const Planes& army) const {
  MoveList moves = generate_moves({*rules_, seat_, army, enemies_, army | obstacles_});
  if (moves[0].is_pass()) moves.resize(0);
  return moves;
}

// Only a step changes a piece's plane. It costs a move of its own unless it is the step into the target.
int Race::plane_changes(const Planes& army) const {
  int changes = 0;
  for (int plane = 0; plane < kPlanes; ++plane)
    changes += std::max(count_bits(army.bits[plane] & ~doorstep_.bits[plane]) - count_bits(target_.bits[plane]), 0);
  return changes;
}

// A piece only ever stops one step beyond another, so the army's front gains at most one step a move. Likewise a piece
// that leaves the rear hops over another that is at most one step ahead, so the rear gains at most one step a move.
// With long hops, both gain at most the reach of a hop.
int Race::lower_bound(const Planes& army) const {
  if (!can_finish_) return kNever;
  const Planes outside = army - target_;
  const int holes = (target_ - army).count();
  if (holes == 0) return 0;
  for (const Trap& trap : traps_)
    if ((army & trap.area).count() > trap.room) return kNever;

  int front = outside == army ? kCutOff : 0;
  int rear = 0;
  for (const Square square : outside) {
    front = std::min(front, steps(square));
    rear = std::max(rear, steps(square));
  }
  if ((all_must_arrive_ ? rear : front) == kCutOff) return kNever;
  int bound = moves_before_last(std::max(front, 1)) + holes;
  if (!all_must_arrive_) return bound;

  // All pieces that are k or more steps away have to move, and then the rear has k - 1 steps to go.
  constexpr int kFar = 31;
  std::array<std::uint8_t, kFar + 1> pieces_at{};
  for (const Square square : outside) ++pieces_at[std::min(steps(square), kFar)];
  for (int k = std::min(rear, kFar), behind = 0; k > front; --k) {
    behind += pieces_at[k];
    bound = std::max(bound, behind + moves_before_last(k));
  }
  return std::max(bound, holes + plane_changes(army));
}

}  // namespace halma::race
