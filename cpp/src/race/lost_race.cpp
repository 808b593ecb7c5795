#include "race/lost_race.hpp"

#include <algorithm>
#include <utility>

#include "support/random.hpp"

namespace halma::race {
namespace {

constexpr std::size_t kMostKnown = std::size_t{1} << 16;
constexpr std::uint64_t kNodesBetweenPolls = 1024;
// The pursuer moves first, and would then need a piece next to its own to hop over.
constexpr int kSafeDistance = 3;

}  // namespace

LostRace::LostRace(const Rules& rules, Budget budget, Poll poll)
    : rules_(rules),
      budget_(budget),
      credit_(budget.most),
      poll_(std::move(poll)),
      races_{Race(rules, 0), Race(rules, 1)} {
  const Geometry& geometry = rules.geometry();
  for (const Seat seat : {0, 1}) {
    for (const Square square : geometry.squares()) {
      const Point left = geometry.point(rules.goal_corner(seat)) - geometry.point(square);
      to_go_[seat][square] =
          static_cast<std::uint8_t>(rules.options().backward ? races_[seat].steps(square) : rules.advance(seat, left));
    }
    home_to_go_[seat] = kNever;
    for (const Square square : rules.home(seat))
      home_to_go_[seat] = std::min<int>(home_to_go_[seat], to_go_[seat][square]);
  }
}

// How far behind the winner's goal its pieces may lag now, and a step less with each move. Nothing if the armies can
// touch. Its own home counts as an opponent's piece, which keeps it clear of forced_jump, leave_first and vacate.
std::optional<int> LostRace::head_start(const Position& position, Seat winner) const {
  int nearest = home_to_go_[winner];
  for (const Square square : position.army(1 - winner)) nearest = std::min<int>(nearest, to_go_[winner][square]);
  const bool backward = rules_.options().backward;
  const int lag = nearest - (backward ? kSafeDistance : 1);
  if (lag < 0 || lags(winner, position.army(winner), lag)) return {};
  if (!backward) return kNever;
  return rules_.hop_reach() == 1 ? std::optional(lag) : std::nullopt;
}

// The pieces in the goal are left to the number of moves.
bool LostRace::lags(Seat seat, const Planes& army, int head_start) const {
  if (head_start == kNever) return false;
  for (const Square square : rules_.options().backward ? army - rules_.goal(seat) : army)
    if (std::cmp_greater(to_go_[seat][square], head_start)) return true;
  return false;
}

LostRace::Known& LostRace::known(Seat seat, const Planes& army, int head_start) {
  std::uint64_t hash = 2 * head_start + seat;
  for (const std::uint64_t bits : army.bits) hash = scramble(hash ^ bits);
  Known& entry = known_[hash & (known_.size() - 1)];
  if (entry.army != army || entry.seat != seat || entry.head_start != head_start)
    entry = {army, static_cast<std::int16_t>(head_start), static_cast<std::int16_t>(seat)};
  return entry;
}

// False means nothing once the credit is used up.
bool LostRace::finishes(Seat seat, const Planes& army, int head_start, int moves) {
  const Race& race = races_[seat];
  if (race.is_finished(army)) return true;
  if (race.lower_bound(army) > moves || lags(seat, army, head_start)) return false;
  if (const Known& entry = known(seat, army, head_start); entry.most <= moves || entry.least > moves)
    return entry.most <= moves;
  if (--credit_ < 0) return false;
  if (++nodes_ % kNodesBetweenPolls == 0 && poll_) poll_();
  if (nodes_ > known_.size() && known_.size() < kMostKnown) known_.assign(4 * known_.size(), {});
  const int left = head_start == kNever ? kNever : head_start - 1;
  for (const Move move : race.moves(army)) {
    if (finishes(seat, after(army, move), left, moves - 1)) {
      known(seat, army, head_start).most = static_cast<std::int16_t>(moves);
      return true;
    }
    if (credit_ < 0) return false;
  }
  known(seat, army, head_start).least = static_cast<std::int16_t>(moves + 1);
  return false;
}

std::optional<int> LostRace::plies(const Position& position, int most_plies) {
  const Options& options = rules_.options();
  const Seat loser = position.turn();
  const Seat winner = 1 - loser;
  credit_ = std::min(credit_ + budget_.per_question, budget_.most);
  const std::optional<int> lag = head_start(position, winner);
  if (!lag || position.awaits_last_reply()) return {};
  const int last_reply = options.equal_moves && winner == options.first ? 1 : 0;
  int max_moves = std::min((std::min(most_plies, kMostPlies) - last_reply) / 2, *lag + 1 - last_reply);
  if (options.count_at_limit) max_moves = std::min(max_moves, options.max_moves - position.move_number());
  for (int moves = 1; moves <= max_moves; ++moves) {
    const int turns = moves + last_reply;
    if (finishes(loser, position.army(loser), kNever, turns) || credit_ < 0) return {};
    if (finishes(winner, position.army(winner), *lag, moves)) return moves + turns;
    if (credit_ < 0) return {};
  }
  return {};
}

}  // namespace halma::race
