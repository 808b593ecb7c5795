#include "search/timeman.hpp"

#include <algorithm>

namespace halma::search {
namespace {

// The steps that a move gains over a whole game between good players. A low guess errs toward saving time.
constexpr double kStepsPerMove = 3.5;
// The last pieces take single steps, and a game may drag on.
constexpr double kSpareMoves = 10;
constexpr double kLeastSeconds = 1e-4;
// A move's time is stretched while the best move changes, and shrinks with each depth that confirms it.
constexpr double kMostStretch = 1.7;
constexpr double kStretchPerDepth = 0.25;
constexpr double kLeastStretch = 0.5;
constexpr double kPollSeconds = std::chrono::duration<double>(kPollInterval).count();

double expected_moves(const Position& position, const Distances& distances) {
  const Seat seat = position.turn();
  const int way = distances.way_to_go(seat, position.army(seat));
  return kSpareMoves + std::max(0, way) / (kStepsPerMove * Distances::kStep);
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
  const double hard = std::max(kLeastSeconds, std::min(2.5 * share, (moves > 1 ? 0.5 : 0.9) * usable));
  // The search that is under way at the soft limit takes about as long again.
  soft_ = position.count_legal_moves() == 1 ? kLeastSeconds : std::clamp(0.6 * share, kLeastSeconds, hard);
  hard_ = std::min(hard_.value_or(hard), hard);
}

bool TimeManager::allows_deeper_search(int settled_depths) const {
  const double now = seconds();
  const double stretch = std::max(kLeastStretch, kMostStretch - kStretchPerDepth * settled_depths);
  const bool is_late = (soft_ && now >= stretch * *soft_) || (request_.soft_seconds && now >= *request_.soft_seconds);
  return !stop_ && (!is_late || is_pondering());
}

bool TimeManager::check(std::uint64_t nodes, bool on_main_thread) {
  const std::uint64_t total = nodes_.fetch_add(nodes, std::memory_order_relaxed) + nodes;
  const double now = seconds();
  if (on_main_thread && request_.poll && now > last_poll_ + kPollSeconds) {
    last_poll_ = now;
    request_.poll();
  }
  if ((request_.nodes && total >= *request_.nodes) || (hard_ && now >= *hard_ && !is_pondering()) ||
      (request_.stop != nullptr && *request_.stop))
    stop_ = true;
  return stop_.load(std::memory_order_relaxed);
}

}  // namespace halma::search
