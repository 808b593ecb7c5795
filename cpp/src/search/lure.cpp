#include "search/lure.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "board/movegen.hpp"
#include "race/finish.hpp"
#include "support/random.hpp"

namespace halma::search {
namespace {

// The pieces held back. Few opponents see a loss that is four moves away.
constexpr int kReserve = 4;
// In steps from the goal. A piece that is further off cannot return in time.
constexpr int kReach = kReserve + 1;
// A rival who is merely slow has left by then.
constexpr int kPatience = 4;
constexpr int kNodesPerExpansion = 4;

bool pieces_move_freely(const Options& options) {
  return options.backward && !options.forced_jump && !options.lock_goal && !options.leave_first;
}

}  // namespace

bool has_been_shut_out(const Game& game) {
  const Options& options = game.rules().options();
  if (options.players != 2 || options.win != Win::kAll || options.vacate != 0) return false;
  if (is_close_fight(options) || !pieces_move_freely(options)) return false;
  const Seat seat = game.position().turn();
  const Planes& goal = game.rules().goal(seat);
  int turns = 0;
  for (int ply = static_cast<int>(game.moves().size()); ply >= 0 && turns < kPatience; ply -= 2) {
    const Position& earlier = game.position_at(ply);
    const int intruders = (earlier.army(1 - seat) & goal).count();
    const int outside = (earlier.army(seat) - goal).count();
    if (intruders > 0 && outside <= std::min(intruders + 1, options.pieces / 4)) ++turns;
  }
  return turns == kPatience;
}

Lure::Lure(const Game& game, Budget& budget)
    : game_(game),
      position_(game.position()),
      budget_(budget),
      seat_(position_.turn()),
      goal_(game.rules().goal(seat_)),
      open_board_(game.rules(), seat_) {}

std::optional<RootMove> Lure::choose(const std::vector<RootMove>& moves) {
  Planes intruders;
  for (const Square square : position_.army(1 - seat_) - game_.rules().goal(1 - seat_))
    if (open_board_.steps(square) <= kReach) intruders.add(square);
  const Planes outside = position_.army(seat_) - goal_;
  if (!intruders.any() || outside.count() > kReserve) return {};

  std::optional<Move> move;
  if (!(intruders & goal_).any()) move = sure_entry({outside, intruders, position_.occupied()});
  if (!move) move = waiting_move(moves, intruders);
  if (!move) return {};
  RootMove chosen = *std::ranges::find(moves, *move, [](const RootMove& one) { return one.pick.move; });
  chosen.pv = {*move};
  return chosen;
}

MoveList Lure::moves_of(Seat seat, const Planes& pieces, const Planes& occupied) {
  stopped_ = budget_.spend(kNodesPerExpansion, true);
  return generate_moves({game_.rules(), seat, pieces, occupied - pieces, occupied});
}

// The first of a row of moves that each bring a piece in, whatever the intruders do in between.
std::optional<Move> Lure::sure_entry(const Scene& scene) {
  for (const Move move : moves_of(seat_, scene.outside, scene.occupied)) {
    if (move.is_pass() || !goal_.has(move.to) || stopped_) continue;
    Planes outside = scene.outside;
    outside.flip(move.from);
    if (!outside.any() || !can_spoil({outside, scene.intruders, race::after(scene.occupied, move)})) return move;
  }
  return {};
}

bool Lure::can_spoil(const Scene& scene) {
  if (!scene.intruders.any()) return !sure_entry(scene);
  const MoveList replies = moves_of(1 - seat_, scene.intruders, scene.occupied);
  if (std::ranges::any_of(replies, [&](Move reply) { return !reply.is_pass() && goal_.has(reply.to); })) return true;
  return !sure_entry(scene) || std::ranges::any_of(replies, [&](Move reply) {
    return open_board_.steps(reply.to) <= open_board_.steps(reply.from) &&
           !sure_entry({scene.outside, race::after(scene.intruders, reply), race::after(scene.occupied, reply)});
  });
}

// Whether each piece can come in with one move once the intruders have gone, even past one that is on its way out.
bool Lure::has_ways_in(const Scene& scene) {
  const Scene cleared{scene.outside, {}, scene.occupied - scene.intruders};
  if (!sure_entry(cleared)) return false;
  return std::ranges::all_of(moves_of(1 - seat_, scene.intruders, scene.occupied), [&](Move reply) {
    if (reply.is_pass() || goal_.has(reply.to)) return true;
    Scene hindered = cleared;
    hindered.occupied.add(reply.to);
    return sure_entry(hindered).has_value();
  });
}

// Counted no further than it matters. Zero if the budget ran out.
int Lure::rivals_moves_to_finish(const Planes& army) {
  const race::Race race(game_.rules(), 1 - seat_, army, army);
  const race::Result found = race::fastest_finish(
      race, position_.army(1 - seat_), kReserve, [this] { return stopped_ = budget_.spend(kNodesPerExpansion, true); });
  if (!found.proved) return 0;
  return found.finished ? static_cast<int>(found.moves.size()) : kReserve + 1;
}

// It leaves as many pieces outside as the lead allows, each one move from a hole. Chance makes every attempt differ.
std::optional<Move> Lure::waiting_move(const std::vector<RootMove>& moves, const Planes& intruders) {
  const Planes& army = position_.army(seat_);
  const auto outside_after = [&](Move move) { return race::after(army, move) - goal_; };
  const int most_outside = rivals_moves_to_finish(army) - 1;
  std::vector<Move> candidates;
  for (const RootMove& move : moves)
    if (outside_after(move.pick.move).count() <= most_outside) candidates.push_back(move.pick.move);
  std::ranges::sort(candidates, std::greater(), [&](Move move) {
    return std::pair(outside_after(move).count(), scramble(position_.key() + (move.from << 8 | move.to)));
  });
  for (const Move move : candidates) {
    if (stopped_) break;
    Position next = position_;
    next.play(move);
    const Planes outside = outside_after(move);
    if (game_.occurrences(next) == 0 && has_ways_in({outside, intruders, next.occupied()}) &&
        rivals_moves_to_finish(next.army(seat_)) > outside.count())
      return move;
  }
  return {};
}

}  // namespace halma::search
