#include "search/timeman.hpp"

#include <algorithm>

#include "eval/params.hpp"

namespace halma::search {
namespace {

constexpr double kLeastSeconds = 1e-4;

double expected_moves(const Position& position, const Distances& distances) {
  const Seat seat = position.turn();
  const int way = distances.way_to_go(seat, position.army(seat));
  return params::kSpareMoves + static_cast<double>(std::max(0, way)) / params::kGainPerMove;
}

}  // namespace

void TimeManager::allot(const Position& position, const Distances& distances) {
  if (!request_.clock) return;
  const Clock& clock = *request_.clock;
  double moves = expected_moves(position, distances);
  if (clock.moves_to_go) moves = std::min<double>(moves, *clock.moves_to_go);
  // The increment comes only after the move, so it cannot be spent beyond what is on the clock.
  const double usable = clock.left - clock.overhead;
  const double credit = (moves - 1) * (clock.increment - clock.overhead);
  const double share = (usable + std::max(credit, -usable / 2)) / moves;
  const double hard =
      std::max(kLeastSeconds, std::min(share * params::kHardTime / 100, (moves > 1 ? 0.5 : 0.9) * usable));
  // The search that is under way at the soft limit takes about as long again.
  soft_ = position.count_legal_moves() == 1 ? kLeastSeconds
                                            : std::clamp(share * params::kSoftTime / 100, kLeastSeconds, hard);
  hard_ = std::min(hard_.value_or(hard), hard);
}

bool TimeManager::allows_deeper_search(int stable_depths) const {
  const double now = seconds();
  const double stretch =
      std::max(params::kLeastStretch, params::kMostStretch - params::kStretchPerDepth * stable_depths) / 100.0;
  const bool is_late = (soft_ && now >= stretch * *soft_) || (request_.soft_seconds && now >= *request_.soft_seconds);
  return !stop_ && (!is_late || is_pondering());
}

bool TimeManager::check(std::uint64_t nodes, bool on_main_thread) {
  const std::uint64_t total = nodes_.fetch_add(nodes, std::memory_order_relaxed) + nodes;
  const double now = seconds();
  if (on_main_thread) poller_.poll_if_due(now);
  if ((request_.nodes && total >= *request_.nodes) || (hard_ && now >= *hard_ && !is_pondering()) ||
      (request_.stop != nullptr && *request_.stop))
    stop_ = true;
  return stop_.load(std::memory_order_relaxed);
}

}  // namespace halma::search
