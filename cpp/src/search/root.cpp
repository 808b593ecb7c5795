#include "search/root.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace halma::search {
namespace {

constexpr int kAspiration = 25;

int rank(const RootMove& move) { return move.blurred(move.pick.lead); }

}  // namespace

std::vector<RootMove> rate_root_moves(const Position& position, Evaluator& evaluator,
                                      const std::vector<Move>& allowed) {
  MovePicker picker(position, evaluator, 0);
  picker.open_stage(nullptr, true);
  std::vector<RootMove> moves;
  moves.reserve(picker.rated());
  while (const auto pick = picker.next()) {
    if (allowed.empty() || std::ranges::find(allowed, pick->move) != allowed.end())
      moves.push_back({.pick = *pick, .value = pick->lead, .pv = {}});
  }
  return moves;
}

Root::Root(Tree& tree, std::vector<RootMove> moves, int lines)
    : tree_(tree), moves_(std::move(moves)), lines_(std::min<std::size_t>(lines, moves_.size())) {
  std::ranges::stable_sort(moves_, std::greater(), rank);
  for (std::size_t line = 0; line < lines_; ++line) moves_[line].pv = {moves_[line].pick.move};
  tree_.count(static_cast<int>(moves_.size()));
}

bool Root::is_resolved() const {
  // Reductions can hide a shorter win for a few plies.
  constexpr int kPliesToSpare = 4;
  return std::ranges::all_of(lines(), [&](const RootMove& move) {
    const int plies = kWin - std::abs(move.value);
    return is_decided(move.value) && (move.value == kWin - 1 || plies + kPliesToSpare <= depth_);
  });
}

void Root::deepen() {
  std::vector<RootMove> before = moves_;
  ++depth_;
  for (std::size_t line = 0; line < lines_ && (depth_ == 1 || !tree_.stopped()); ++line) search_line(line);
  std::ranges::stable_sort(std::span(moves_).first(lines_), std::greater(),
                           [](const RootMove& move) { return move.blurred(move.value); });
  if (depth_ == 1 || !tree_.stopped()) return;
  --depth_;
  // Values from different depths do not compare, so several lines change only all together. And a loss is no proof
  // while some moves are still to be searched.
  if (lines_ > 1 || is_loss(moves_.front().value)) moves_ = std::move(before);
}

// Starts with a narrow window around the last value, and widens it until the value falls inside.
void Root::search_line(std::size_t line) {
  const int expected = moves_[line].blurred(moves_[line].value);
  int width = depth_ < 4 || is_decided(expected) ? 2 * kInfinite : kAspiration;
  Window window{std::max(expected - width, -kInfinite), std::min(expected + width, kInfinite)};
  for (;; width *= 3) {
    const int value = search_moves(line, window);
    if (tree_.stopped() || (value > window.alpha && value < window.beta)) return;
    if (value <= window.alpha) {
      window.alpha = std::max(value - width, -kInfinite);
    } else {
      window.beta = std::min(value + width, kInfinite);
    }
  }
}

// Brings the best of the moves from `line` on to that place.
int Root::search_moves(std::size_t line, Window window) {
  const std::span<RootMove> moves = std::span(moves_).subspan(line);
  const int best_rank = rank(*std::ranges::max_element(moves, {}, rank));
  int best = -kInfinite;
  for (std::size_t index = 0; index < moves.size() && best < window.beta; ++index) {
    RootMove& move = moves[index];
    move.pick.gap = best_rank - rank(move);
    const auto unblurred = [&](int bound) { return is_decided(bound) ? bound : bound - move.blur; };
    // The first ply is never pruned or stopped, so that there is always a sound answer.
    const auto value = tree_.search_root_move(move.pick, depth_ == 1 ? 0 : static_cast<int>(index), depth_,
                                              {unblurred(window.alpha), unblurred(window.beta)}, best);
    if (depth_ > 1 && tree_.stopped()) break;
    if (!value) continue;
    best = std::max(best, move.blurred(*value));
    if (move.blurred(*value) <= window.alpha) continue;
    window.alpha = best;
    move.value = *value;
    move.pv = {move.pick.move};
    if (best < window.beta) move.pv.insert(move.pv.end(), tree_.continuation().begin(), tree_.continuation().end());
    std::rotate(moves.data(), &move, &move + 1);
  }
  return best;
}

}  // namespace halma::search
