#include "halma/playout.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

#include "board/distances.hpp"
#include "board/kernel/kernel.hpp"
#include "support/poller.hpp"
#include "support/random.hpp"
#include "support/range.hpp"

namespace halma {
namespace {

// The policy draws so many pieces, keeps one of each parity plane, and makes the move of theirs that gains the most.
constexpr int kPiecesDrawn = 6;
// Where that finds nothing, it makes the best of so many random forward moves.
constexpr int kMovesDrawn = 4;
// A playout in which a side has been stuck so often goes by distance: its goal is probably blocked.
constexpr int kPatience = 6;
constexpr int kPlayoutsBetweenPolls = 16;

using Standings = std::array<int, kMaxSeats>;

// By seat, what its side has left to go; the largest int for a seat that is out of the game.
Standings distances_left(const Position& position) {
  Standings left{};
  for (Seat seat = 0; seat < position.rules().players(); ++seat) {
    const Seat partner = position.rules().partner(seat);
    left[seat] = position.is_playing(seat) || position.is_playing(partner)
                     ? position.distance_to_go(seat) + position.distance_to_go(partner)
                     : std::numeric_limits<int>::max();
  }
  return left;
}

class Playout {
 public:
  Playout(const Position& start, std::uint64_t seed)
      : rules_(start.rules()), distances_(rules_.distances()), start_(start), counter_(scramble(seed)) {}

  // The position in which somebody has won, or the playout has given up.
  Position run() {
    Position position = start_;
    runners_ = {};
    stuck_ = 0;
    const int last_move = rules_.options().max_moves;
    while (!position.is_over() && position.move_number() <= last_move && stuck_ < kPatience * rules_.players()) {
      const Seat seat = position.turn();
      const Distances::Target& target = distances_.target(position);
      Move move = quick_move(position, target);
      if (move.is_pass() && !rules_.restricts_moves()) {
        list_runners(position, target);
        move = quick_move(position, target);
      }
      position.play(move.is_pass() ? slow_move(position, target.costs) : move);
      if (position.has_won(seat)) break;
    }
    return position;
  }

 private:
  // The pieces of a seat that had not reached their places when they were listed.
  struct Runners {
    std::array<Square, kMaxPieces> squares;
    unsigned count;
  };

  void list_runners(const Position& position, const Distances::Target& target) {
    Runners& runners = runners_[position.turn()];
    runners.count = 0;
    for (const Square square : position.army(position.turn())) {
      runners.squares[runners.count] = square;
      runners.count += static_cast<unsigned>(target.costs[square] > target.costs[target.square]);
    }
  }

  // The pass if no move that it tries gains. It has hardly a branch, since each would be mispredicted.
  Move quick_move(const Position& position, const Distances::Target& target) {
    const Seat seat = position.turn();
    Runners& runners = runners_[seat];
    if (runners.count == 0) return {};
    std::array<unsigned, kPlanes> drawn{};
    Planes starts;
    std::uint64_t random = scramble(counter_++);
    for (int draw = 0; draw < kPiecesDrawn; ++draw, random >>= 10) {
      const auto index = static_cast<unsigned>((random & 1023) * runners.count >> 10);
      const Square square = runners.squares[index];
      drawn[plane_of(square)] = index;
      starts.bits[plane_of(square)] = std::uint64_t{1} << square % 64;
    }
    const Planes landings =
        rules_.kernel().best_landings(rules_.mobility(seat), starts, position.occupied(), target.cheap);
    const auto tie_break = static_cast<int>(random % kPlanes);  // a fixed order would favour some seats
    int best = 0;  // the gain, the plane and the end square, from the highest bits down
    for (int plane = 0; plane < kPlanes; ++plane) {
      const Square from = runners.squares[drawn[plane]];
      const auto consider = [&](int to, bool is_open) {
        const int rank = (target.costs[from] - target.costs[to]) << 16 | (plane ^ tie_break) << 8 | to;
        best = std::max(best, rank & -static_cast<int>(is_open));
      };
      const std::uint64_t ends = landings.bits[plane];
      consider(64 * plane + std::countr_zero(ends) % 64, ends != 0);
      const Square step = distances_.best_step(seat, from);
      consider(step, std::min(starts.bits[plane] != 0, !position.occupied().has(step)));
    }
    if (best >> 16 == 0) return {};
    const auto to = static_cast<Square>(best);
    return {std::exchange(runners.squares[drawn[(best >> 8 & 0xFF) ^ tie_break]], to), to};
  }

  Move slow_move(const Position& position, const Distances::Row& costs) {
    const MoveList moves = forward_moves(position);
    const auto gain = [&](Move move) { return costs[move.from] - costs[move.to]; };
    Random random(counter_++);
    Move move = moves[random.below(moves.size())];
    for (int draw = 1; draw < kMovesDrawn; ++draw)
      move = std::ranges::max(move, moves[random.below(moves.size())], {}, gain);
    if (gain(move) <= 0) ++stuck_;
    std::ranges::replace(runners_[position.turn()].squares, move.from, move.to);
    return move;
  }

  const Rules& rules_;
  const Distances& distances_;
  const Position& start_;
  std::uint64_t counter_;
  std::array<Runners, kMaxSeats> runners_{};
  int stuck_ = 0;
};

// A bit for each seat that has won, or else is the nearest to winning.
unsigned leaders(const Position& position) {
  const int players = position.rules().players();
  unsigned seats = 0;
  for (Seat seat = 0; seat < players; ++seat) seats |= static_cast<unsigned>(position.has_won(seat)) << seat;
  if (seats != 0) return seats;
  if (position.move_number() > position.rules().options().max_moves)
    if (const auto winner = position.winner_at_limit()) return 1U << *winner;
  const Standings left = distances_left(position);
  const int least = *std::min_element(left.begin(), left.begin() + players);
  for (Seat seat = 0; seat < players; ++seat) seats |= static_cast<unsigned>(left[seat] == least) << seat;
  return seats;
}

}  // namespace

MoveList forward_moves(const Position& position, MoveList moves) {
  const Distances::Row& cost = position.rules().distances().target(position).costs;
  int kept = 0;
  // Without a branch to mispredict. Until a move is kept, only the first is overwritten.
  const Move first = moves.empty() ? Move{} : moves[0];
  for (const Move move : moves) {
    moves.begin()[kept] = move;
    kept += static_cast<int>(cost[move.to] < cost[move.from]);
  }
  if (kept == 0) {
    *moves.begin() = first;
  } else {
    moves.resize(kept);
  }
  return moves;
}

Outcome outcome_by_distance(const Position& position) {
  if (const auto ended = position.outcome()) return *ended;
  const Rules& rules = position.rules();
  Outcome outcome = position.standings(Reason::kRepetition);  // which counts no pieces
  outcome.reason = Reason::kMoveLimit;
  const Standings left = distances_left(position);
  for (Seat seat = 0; seat < rules.players(); ++seat) {
    if (left[seat] == std::numeric_limits<int>::max()) continue;
    for (Seat other = 0; other < rules.players(); ++other)
      if (other <= rules.partner(other) && left[other] < left[seat]) ++outcome.places[seat];
  }
  outcome.winners.clear();
  for (Seat seat = 0; seat < rules.players(); ++seat)
    if (outcome.places[seat] == 1) outcome.winners.push_back(seat);
  if (std::ssize(outcome.winners) == rules.players()) outcome.winners.clear();
  return outcome;
}

std::vector<double> playouts(const Game& game, int count, std::uint64_t seed, const Poll& poll) {
  require_range("count", count, 1, kMaxPlayouts);
  const Position& start = game.position();
  // By the set of winners.
  std::array<int, 1 << kMaxSeats> results{};
  if (const auto outcome = game.outcome()) {
    unsigned winners = 0;
    for (const Seat seat : outcome->winners) winners |= 1U << seat;
    results[winners != 0 ? winners : (1U << start.rules().players()) - 1] = count;
  } else {
    Playout playout(start, seed);
    Poller poller(poll);
    for (int played = 1; played <= count; ++played) {
      ++results[leaders(playout.run())];
      if (played % kPlayoutsBetweenPolls == 0) poller.poll_if_due(poller.seconds());
    }
  }
  std::vector<double> shares(start.rules().players());
  for (unsigned seats = 1; seats < 1U << shares.size(); ++seats)
    for (std::size_t seat = 0; seat < shares.size(); ++seat)
      if ((seats >> seat & 1) != 0) shares[seat] += 1.0 * results[seats] / count / count_bits(seats);
  return shares;
}

}  // namespace halma
