#include "halma/playout.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "board/distances.hpp"
#include "board/kernel/kernel.hpp"
#include "support/poller.hpp"
#include "support/random.hpp"
#include "support/range.hpp"

namespace halma {
namespace {

// The policy looks at so many random pieces, and makes the move of theirs that gains the most.
constexpr int kPiecesTried = 3;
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
      : rules_(start.rules()), distances_(rules_.distances()), start_(start), random_(seed) {
    for (Seat seat = 0; seat < rules_.players(); ++seat)
      for (int index = 0; const Square square : start.army(seat)) start_pieces_[seat][index++] = square;
  }

  // The position in which somebody has won, or the playout has given up.
  Position run() {
    Position position = start_;
    pieces_ = start_pieces_;
    stuck_ = 0;
    const int last_move = rules_.options().max_moves;
    while (!position.is_over() && position.move_number() <= last_move && stuck_ < kPatience * rules_.players()) {
      const Seat seat = position.turn();
      position.play(choose(position));
      if (position.has_won(seat)) break;
    }
    return position;
  }

 private:
  using Pieces = std::array<std::array<Square, kMaxPieces>, kMaxSeats>;

  // Also moves the piece in pieces_.
  Move choose(const Position& position) {
    const Seat seat = position.turn();
    const Distances::Row& cost = distances_.race_costs(position);
    auto& pieces = pieces_[seat];
    // The gain, the piece's index and the end square, from the highest bits down.
    int best = 0;
    for (int tried = 0; tried < kPiecesTried && !rules_.restricts_moves(); ++tried) {
      const int index = random_.below(rules_.options().pieces);
      const Square from = pieces[index];
      for (const Square to : rules_.kernel().reach(rules_.mobility(seat), from, position.occupied()))
        best = std::max(best, (cost[from] - cost[to]) << 16 | index << 8 | to);
    }
    if (best >> 16 > 0) {
      const auto to = static_cast<Square>(best);
      return {std::exchange(pieces[best >> 8 & 0xFF], to), to};
    }
    const MoveList moves = forward_moves(position);
    const auto gain = [&](Move move) { return cost[move.from] - cost[move.to]; };
    Move move = moves[random_.below(moves.size())];
    for (int tried = 1; tried < kPiecesTried; ++tried)
      move = std::ranges::max(move, moves[random_.below(moves.size())], {}, gain);
    if (gain(move) <= 0) ++stuck_;
    if (!move.is_pass()) *std::ranges::find(pieces, move.from) = move.to;
    return move;
  }

  const Rules& rules_;
  const Distances& distances_;
  const Position& start_;
  Random random_;
  Pieces start_pieces_{};
  Pieces pieces_{};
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
  const Distances::Row& cost = position.rules().distances().race_costs(position);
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
  if (position.is_over()) return *position.outcome();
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
