#include "eval/race_plan.hpp"

#include <algorithm>

#include "eval/memo.hpp"
#include "eval/params.hpp"
#include "eval/value.hpp"

namespace halma::eval {

RacePlan::RacePlan(const std::vector<Line>& lines, int moves_made, int offset)
    : best_(lines.front()),
      start_(moves_made),
      offset_(offset),
      key_(scramble(scramble(static_cast<std::uint64_t>(moves_made)) + static_cast<std::uint64_t>(offset))) {
  for (const Line& line : lines) {
    int length = static_cast<int>(line.size());
    for (const Stage& stage : line) {
      const Rest rest{stage.move, --length};
      Rest& known = rests_.try_emplace(hash_of(stage.army), rest).first->second;
      if (rest.length < known.length) known = rest;
      key_ = hash_of(stage.army, key_);
    }
  }
}

int RacePlan::to_go(const Planes& army, int moves_made, int estimate) const {
  if (const auto rest = rests_.find(hash_of(army)); rest != rests_.end()) return offset_ + kMove * rest->second.length;
  const int length = static_cast<int>(best_.size()) - 1;
  const int stage = std::clamp(moves_made - start_, 0, length);
  // An estimate that looks better than the plan's only breaks ties.
  const int worse = estimate - best_[stage].estimate;
  return offset_ + kMove * (length - stage) + params::kOffPlanCost + std::max({worse, worse / 8, -kMove / 2});
}

std::optional<Move> RacePlan::next_move(const Planes& army) const {
  const auto rest = rests_.find(hash_of(army));
  if (rest == rests_.end() || rest->second.length == 0) return {};
  return rest->second.move;
}

}  // namespace halma::eval
