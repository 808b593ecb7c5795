#include "search/movepick.hpp"

#include <algorithm>
#include <utility>

#include "search/ending.hpp"
#include "search/params.hpp"

namespace halma::search {

int bring_advances_forward(const Distances& distances, Seat seat, std::span<Move> moves) {
  int count = 0;
  for (Move& slot : moves) {
    const Move move = std::exchange(slot, moves[count]);
    moves[count] = move;  // without a branch, which would be mispredicted half of the time
    count += distances.gain(seat, move) >= -params::kSideways ? 1 : 0;
  }
  return count;
}

std::optional<MovePicker::Pick> MovePicker::take_if_legal(Move move) {
  Move* const unrated = moves_.begin() + rated_;
  Move* const found = std::find(unrated, moves_.end(), move);
  if (found == moves_.end()) return {};
  std::swap(*unrated, *found);
  rate(rated_ + 1, nullptr);
  return take(rated_ - 1);
}

bool MovePicker::open_stage(const History* history, bool with_retreats) {
  if (rated_ == moves_.size()) return false;
  const std::span<Move> unrated(moves_.begin() + rated_, moves_.end());
  int first = with_retreats ? 0 : bring_advances_forward(evaluator_.distances(), position_.turn(), unrated);
  if (narrowing_) first = bring_likely_forward(unrated.first(first), *narrowing_);
  rate(first > 0 ? rated_ + first : moves_.size(), history);
  return true;
}

// The move with the highest gain always stays, and so do those that have none yet.
int MovePicker::bring_likely_forward(std::span<Move> moves, Narrowing narrowing) {
  int* const gains = &ranks_[rated_];  // free until the moves are rated
  int highest = -Gains::kUnknown;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    gains[i] = (*gains_)(position_.turn(), moves[i]);
    highest = std::max(highest, gains[i] == Gains::kUnknown ? highest : gains[i]);
  }
  const int least = std::min(std::max(narrowing.least_gain, highest - narrowing.range), highest);
  int count = 0;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    std::swap(moves[i], moves[count]);
    count += gains[i] >= least ? 1 : 0;
  }
  return count;
}

void MovePicker::rate(int end, const History* history) {
  const Seat seat = position_.turn();
  evaluator_.leads_after(position_, {moves_.begin() + rated_, moves_.begin() + end}, &leads_[rated_]);
  const Rules& rules = position_.rules();
  const bool last_round = position_.move_number() >= rules.options().max_moves || position_.awaits_last_reply();
  if (last_round || !position_.is_calm()) {
    const bool any_may_end =
        last_round || (rules.options().vacate != 0 && (position_.army(seat) & rules.home(seat)).any());
    for (int i = rated_; i < end; ++i) {
      if (!any_may_end && !evaluator_.distances().camps().has(moves_[i].to)) continue;
      Position child = position_;
      child.play(moves_[i]);
      leads_[i] = foregone_value(child, seat, ply_ + 1).value_or(leads_[i]);
    }
  }
  for (int i = rated_; i < end && gains_ != nullptr; ++i) gains_->update(seat, moves_[i], leads_[i] - lead_);
  for (int i = rated_; i < end; ++i) ranks_[i] = leads_[i] + (history != nullptr ? (*history)(seat, moves_[i]) : 0);
  // A race plan's move is as good as the best, however it looks.
  if (const std::optional<eval::RacePlan>& plan = evaluator_.plan(seat)) {
    const Move* planned =
        std::find(moves_.begin() + rated_, moves_.begin() + end, plan->next_move(position_.army(seat)));
    if (planned != moves_.begin() + end)
      ranks_[planned - moves_.begin()] = *std::max_element(ranks_.data(), ranks_.data() + end);
  }
  rated_ = end;
}

std::optional<MovePicker::Pick> MovePicker::next() {
  if (taken_ == rated_) return {};
  int top = ranks_[taken_];
  for (int i = taken_; i < rated_; ++i) top = std::max(top, ranks_[i]);
  return take(static_cast<int>(std::find(&ranks_[taken_], ranks_.data() + rated_, top) - ranks_.data()));
}

MovePicker::Pick MovePicker::take(int index) {
  best_rank_ = std::max(best_rank_.value_or(ranks_[index]), ranks_[index]);
  const Pick pick{moves_[index], leads_[index], *best_rank_ - ranks_[index]};
  moves_.begin()[index] = moves_[taken_];
  leads_[index] = leads_[taken_];
  ranks_[index] = ranks_[taken_];
  ++taken_;
  return pick;
}

}  // namespace halma::search
