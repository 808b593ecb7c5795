#include "race/bounds.hpp"

#include "board/step_table.hpp"

namespace halma::race {
namespace {

// Whether, on each of its next turns, the seat is sure to have a step that ends outside its home and the other's goal.
bool can_mark_time(const Position& position, Seat seat, int turns) {
  const Rules& rules = position.rules();
  const Options& options = rules.options();
  const Planes& home = rules.home(seat);
  if ((position.army(seat) & home).any() && (options.forced_jump || options.leave_first)) return false;
  // Each piece gets a square of its own to step to. A round uses up the one that the opponent takes, and the one that
  // the seat takes unless it may step back.
  int needed = (options.backward && !options.lock_goal ? turns : 2 * turns) + 1;
  Planes taken = position.occupied() | home | rules.goal(1 - seat) | rules.foreign_points(seat);
  for (const Square piece : position.army(seat) - home - rules.goal(1 - seat) - rules.foreign_points(seat)) {
    for (int direction = 0; direction < kDirections; ++direction) {
      if (!rules.mobility(seat).step_from[direction].has(piece)) continue;
      const Square next = neighbour(piece, direction);
      if (taken.has(next) || (options.lock_goal && rules.goal(seat).has(piece) && !rules.goal(seat).has(next)))
        continue;
      if (--needed == 0) return true;
      taken.add(next);
      break;
    }
  }
  return false;
}

}  // namespace

int moves_to_spare(const Position& position, Seat seat, int plies) {
  const Rules& rules = position.rules();
  const Options& options = rules.options();
  const Seat opponent = 1 - seat;
  const int own_turns = (plies + (position.turn() == seat ? 1 : 0)) / 2;
  const int opponents_turns = plies - own_turns;
  if (options.count_at_limit && position.move_number() + (plies + 1) / 2 > options.max_moves) return own_turns + 1;
  const bool filled = options.win == Win::kFilled;
  const int spare = own_turns - (rules.goal(seat) - (filled ? position.occupied() : position.army(seat))).count();
  if (spare > 0 || opponents_turns == 0) return spare;

  // The opponent's own moves may lose the game, by filling the seat's goal or by breaking the deadline.
  const bool deadline = options.vacate != 0 && position.moves_made(opponent) + opponents_turns >= options.vacate;
  if (deadline && (position.army(opponent) & rules.home(opponent)).any()) return own_turns + 1;
  if ((!filled && !deadline) || can_mark_time(position, opponent, opponents_turns)) return spare;
  return deadline ? own_turns + 1 : spare + opponents_turns;
}

}  // namespace halma::race
