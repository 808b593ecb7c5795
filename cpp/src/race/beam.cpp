#include "race/beam.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <tuple>

#include "board/zobrist.hpp"

namespace halma::race {
namespace {

constexpr std::uint64_t kNoCutoff = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t kNodesBetweenStops = 4;
constexpr std::size_t kSeenPerWidth = 4;
constexpr std::size_t kFewestSeen = 512;

std::uint64_t key_change(Move move) { return kZobrist.piece[0][move.from] ^ kZobrist.piece[0][move.to]; }

std::uint64_t cost_rank(std::int32_t cost) {
  return std::uint64_t{static_cast<std::uint32_t>(cost) ^ 0x80000000U} << 32;
}

// A total order, so that every standard library selects alike.
constexpr auto kBetter = [](const auto& one, const auto& other) {
  if (one.rank != other.rank) return one.rank < other.rank;
  return std::tie(one.parent, one.move.from, one.move.to) < std::tie(other.parent, other.move.from, other.move.to);
};

}  // namespace

std::size_t Beam::bytes_per_width(int max_moves) {
  return 2 * (sizeof(Node) + sizeof(Candidate) + kSeenPerWidth * sizeof(Seen)) + max_moves * sizeof(Link);
}

Result Beam::search(const Race& race, const Planes& army, Heuristic& heuristic, const BeamLimits& limits) {
  start(army, limits);
  Result result;
  if (race.is_finished(army)) return {.moves = {}, .finished = true, .proved = true};
  for (int depth = 1; depth <= max_moves_; ++depth) {
    candidates_.clear();
    cutoff_ = kNoCutoff;
    for (std::uint32_t parent = 0; parent < level_.size(); ++parent) {
      if (++result.nodes % kNodesBetweenStops == 0 && limits.stop && limits.stop()) {
        --result.nodes;
        result.moves = line_to(level_start_);
        return result;
      }
      if (const auto last = expand(race, parent, depth, heuristic)) {
        result.moves = line_to(level_start_ + parent);
        result.moves.push_back(*last);
        result.finished = true;
        result.proved = !dropped_any_ || depth == race.lower_bound(army);
        return result;
      }
    }
    if (candidates_.empty()) break;
    keep_candidates();
  }
  result.moves = line_to(level_start_);
  result.proved = !dropped_any_;
  return result;
}

void Beam::start(const Planes& army, const BeamLimits& limits) {
  width_ = static_cast<std::size_t>(std::max(limits.width, 1));
  max_moves_ = limits.max_moves;
  dropped_any_ = false;
  seen_.assign(std::bit_ceil(std::max(kSeenPerWidth * width_, kFewestSeen)), Seen{});
  std::uint64_t key = 0;
  for (const Square square : army) key ^= kZobrist.piece[0][square];
  seen(key).kept = key;
  level_.reserve(width_);
  next_level_.reserve(width_);
  candidates_.reserve(2 * width_);
  level_.assign(1, {army, key});
  links_.assign(1, Link{});
  links_.reserve(width_ * std::clamp(max_moves_, 0, 128) + 1);
  level_start_ = 0;
}

// Offers the parent's children as candidates, or returns a move that finishes.
std::optional<Move> Beam::expand(const Race& race, std::uint32_t parent, int depth, Heuristic& heuristic) {
  const Node& node = level_[parent];
  const MoveList moves = race.moves(node.army);
  const int holes = (race.target() - node.army).count();
  if (holes == 1)
    for (const Move move : moves)
      if (race.is_finished(after(node.army, move))) return move;

  const auto count = static_cast<std::size_t>(moves.size());
  std::array<std::int32_t, kMaxMoves> costs;  // NOLINT(*-member-init): filled by the next line
  heuristic.rate(node.army, {moves.begin(), count}, {costs.data(), count});
  const int moves_left = max_moves_ - depth;
  // A move seldom raises the bound by more than this, and a hopeless child that slips through is only wasted work.
  constexpr int kSafeSlack = 2;
  const bool check_bound = !race.rules().options().backward || race.lower_bound(node.army) + kSafeSlack > moves_left;
  for (int i = 0; i < moves.size(); ++i) {
    if (cost_rank(costs[i]) > cutoff_) continue;
    const Move move = moves[i];
    const std::uint64_t key = node.key ^ key_change(move);
    const std::uint64_t rank = cost_rank(costs[i]) | (key & 0xffffffff);
    if (rank > cutoff_) continue;
    Seen& entry = seen(key);
    if (entry.kept == key || entry.offered == key + depth) continue;
    entry.offered = key + depth;
    const Planes child = after(node.army, move);
    if (!race.can_vacate(child, depth) || (check_bound && race.lower_bound(child) > moves_left)) continue;
    candidates_.push_back({rank, parent, move});
    if (candidates_.size() == 2 * width_) drop_worst();
  }
  return {};
}

void Beam::drop_worst() {
  if (candidates_.size() <= width_) return;
  const auto last = candidates_.begin() + static_cast<std::ptrdiff_t>(width_) - 1;
  std::nth_element(candidates_.begin(), last, candidates_.end(), kBetter);
  cutoff_ = last->rank;
  candidates_.resize(width_);
  dropped_any_ = true;
}

// Best first: the next depth's cutoff then tightens early.
void Beam::keep_candidates() {
  drop_worst();
  std::ranges::sort(candidates_, kBetter);
  const std::size_t parents_start = level_start_;
  level_start_ = links_.size();
  next_level_.clear();
  for (const Candidate& candidate : candidates_) {
    const Node& parent = level_[candidate.parent];
    const Node child{after(parent.army, candidate.move), parent.key ^ key_change(candidate.move)};
    if (!next_level_.empty() && next_level_.back().key == child.key) continue;
    seen(child.key).kept = child.key;
    next_level_.push_back(child);
    links_.push_back({static_cast<std::uint32_t>(parents_start + candidate.parent), candidate.move});
  }
  level_.swap(next_level_);
}

std::vector<Move> Beam::line_to(std::size_t node) const {
  std::vector<Move> line;
  for (; node != 0; node = links_[node].parent) line.push_back(links_[node].move);
  std::ranges::reverse(line);
  return line;
}

}  // namespace halma::race
