#include "race/finish.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "support/random.hpp"

namespace halma::race {
namespace {

// The shortest way to finish, at most `max_moves` after the start, if only the piece on `start` moves from now on.
std::optional<std::vector<Move>> walk_alone(const Race& race, const Planes& army, Square start, int moves_made,
                                            int max_moves, std::uint64_t& nodes) {
  std::array<Square, kSquareSlots> queue{start};
  std::array<Square, kSquareSlots> came_from{};
  std::array<int, kSquareSlots> depth{};
  depth[start] = moves_made;
  Planes reached;
  reached.add(start);
  for (int next = 0, size = 1; next < size && depth[queue[next]] < max_moves; ++next) {
    const Square square = queue[next];
    const Planes now = after(army, {start, square});
    ++nodes;
    for (const Move move : race.moves(now)) {
      if (move.from != square || reached.has(move.to)) continue;
      if (!race.can_vacate(after(now, move), depth[square] + 1)) continue;
      reached.add(move.to);
      came_from[move.to] = square;
      depth[move.to] = depth[square] + 1;
      queue[size++] = move.to;
      if (!race.is_finished(after(now, move))) continue;
      std::vector<Move> line;
      for (Square to = move.to; to != start; to = came_from[to]) line.push_back({came_from[to], to});
      std::ranges::reverse(line);
      return line;
    }
  }
  return {};
}

// For an army with one hole in its target: the last piece walks in alone, if need be after another has moved the hole.
std::optional<std::vector<Move>> bring_in_last(const Race& race, const Planes& army, int max_moves, const Stop& stop,
                                               std::uint64_t& nodes) {
  std::optional<std::vector<Move>> best;
  const auto try_walks = [&](const Planes& from, const std::vector<Move>& opening) {
    for (const Square square : from - race.target()) {
      const auto walk = walk_alone(race, from, square, static_cast<int>(opening.size()), max_moves, nodes);
      if (!walk) continue;
      best = opening;
      best->insert(best->end(), walk->begin(), walk->end());
      max_moves = static_cast<int>(best->size()) - 1;
    }
  };
  try_walks(army, {});
  if (best) return best;
  for (const Move move : race.moves(army)) {
    if (!race.target().has(move.from) || !race.target().has(move.to)) continue;
    if (best && stop && stop()) break;
    if (race.can_vacate(after(army, move), 1)) try_walks(after(army, move), {move});
  }
  return best;
}

class Deepening {
 public:
  Deepening(const Race& race, const Stop& stop, std::uint64_t& nodes) : race_(race), stop_(stop), nodes_(nodes) {}

  bool stopped() const { return stopped_; }
  const std::vector<Move>& line() const { return line_; }

  bool finishes_within(const Planes& army, int moves_left) {
    if (race_.is_finished(army)) return true;
    if (failure(army).army == army && failure(army).covers(moves_left, moves_made())) return false;
    stopped_ = stopped_ || (stop_ && stop_());
    if (stopped_) return false;
    // The table starts small, so that an easy finish costs no time to set up.
    if (++nodes_ > failures_.size() && failures_.size() < kMostFailures) failures_.assign(4 * failures_.size(), {});
    for (const Move move : race_.moves(army)) {
      const Planes child = after(army, move);
      if (race_.lower_bound(child) >= moves_left || !race_.can_vacate(child, moves_made() + 1)) continue;
      line_.push_back(move);
      if (finishes_within(child, moves_left - 1)) return true;
      line_.pop_back();
      if (stopped_) return false;
    }
    failure(army) = {army, moves_left, moves_made()};
    return false;
  }

 private:
  static constexpr std::size_t kMostFailures = std::size_t{1} << 16;

  struct Failure {
    Planes army;
    int moves_left = 0;
    int moves_made = 0;  // matters under vacate

    bool covers(int left, int made) const { return left <= moves_left && made >= moves_made; }
  };

  int moves_made() const { return static_cast<int>(line_.size()); }
  Failure& failure(const Planes& army) {
    std::uint64_t hash = 0;
    for (const std::uint64_t bits : army.bits) hash = scramble(hash ^ bits);
    return failures_[hash & (failures_.size() - 1)];
  }

  const Race& race_;
  const Stop& stop_;
  std::uint64_t& nodes_;
  bool stopped_ = false;
  std::vector<Move> line_;
  std::vector<Failure> failures_ = std::vector<Failure>(64);
};

}  // namespace

Result fastest_finish(const Race& race, const Planes& army, int max_moves, const Stop& stop) {
  Result result;
  const int bound = race.lower_bound(army);
  // Each move of a line takes a few kilobytes of stack.
  constexpr int kDeepest = 64;
  const auto keep = [&](std::vector<Move> line) {
    max_moves = static_cast<int>(line.size()) - 1;
    result.moves = std::move(line);
    result.finished = true;
  };
  if (bound <= max_moves && (race.target() - army).count() == 1)
    if (auto line = bring_in_last(race, army, max_moves, stop, result.nodes)) keep(std::move(*line));

  Deepening deepening(race, stop, result.nodes);
  for (int length = bound; length <= max_moves && length < kNever; ++length) {
    if (length > kDeepest) return result;
    if (deepening.finishes_within(army, length)) keep(deepening.line());
    if (deepening.stopped()) return result;
  }
  result.proved = true;
  return result;
}

}  // namespace halma::race
