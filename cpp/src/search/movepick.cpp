#include "search/movepick.hpp"

#include <algorithm>
#include <utility>

#include "eval/params.hpp"
#include "search/ending.hpp"

namespace halma::search {

void MovePicker::keep_only(std::span<const RootMove> moves) {
  for (const RootMove& move : moves) moves_.add(move.move);
  has_listed_rest_ = true;
  rate(1);
}

void MovePicker::begin_with(Move move) {
  if (move.is_pass() || !position_.is_legal(move)) return;
  moves_.add(move);
  rate(1);
}

std::optional<MovePicker::Pick> MovePicker::next() {
  if (taken_ == rated_ && !has_rated_rest_) rate_rest();
  if (taken_ == rated_) return taken_again_ < put_off_.size() ? std::optional(put_off_[taken_again_++]) : std::nullopt;
  const int index = highest_rated();
  best_lead_ = std::max<int>(best_lead_, leads_[index]);
  const Pick pick{moves_[index], leads_[index], best_lead_ - leads_[index], taken_};
  moves_.begin()[index] = moves_[taken_];
  leads_[index] = leads_[taken_];
  ++taken_;
  return pick;
}

MovePicker::Pick MovePicker::best_rated(int beta) {
  if (rated_ == 0 || leads_[0] < beta) rate_rest();
  const int index = highest_rated();
  return {moves_[index], leads_[index], 0, 0};
}

bool MovePicker::put_off(Pick pick) {
  if (taken_again_ == 0) put_off_.push_back(pick);
  return taken_again_ == 0;
}

void MovePicker::list_rest() {
  const MoveList legal = position_.legal_moves();
  Move* const rest = moves_.end();
  // A retreat that blocks the opponent has a gain only now and then.
  const Planes blocks = skips_retreats_ ? evaluator_.blocking_squares(position_) : Planes{};
  const bool may_block = blocks.any();
  const Move* const listed = likely_ && !may_block
                                 ? rest + gains_.copy_likely(legal, likely_->least_gain, likely_->range, rest)
                                 : std::ranges::copy(legal, rest).out;
  const Distances& distances = evaluator_.distances();
  const int least_advance = skips_retreats_ ? -params::kLongestRetreat : std::numeric_limits<int>::min();
  const Move first = rated_ > 0 ? moves_[0] : Move{};
  int count = rated_;
  for (const Move move : std::span<const Move>(rest, listed)) {
    if (distances.gain(position_.turn(), move) >= least_advance || (may_block && blocks.has(move.to))) {
      moves_.begin()[count] = move;
      count += move == first ? 0 : 1;
    } else if (likely_) {
      gains_.set(move, -Gains::kLargest);
    }
  }
  moves_.resize(count);
  // A position with nothing but retreats, or a pass, keeps them.
  if (moves_.empty()) moves_ = legal;
}

void MovePicker::rate_rest() {
  has_rated_rest_ = true;
  if (!has_listed_rest_) list_rest();
  if (rated_ < moves_.size()) rate(moves_.size());
}

void MovePicker::rate(int end) {
  std::array<int, kMaxMoves> leads;
  rate_moves(evaluator_, position_, {moves_.begin() + rated_, moves_.begin() + end}, &leads[rated_]);
  for (; rated_ < end; ++rated_) {
    leads_[rated_] = static_cast<std::int16_t>(leads[rated_]);
    gains_.update(moves_[rated_], leads[rated_] - static_eval_);
  }
}

// Of the moves that are not yet taken; the first among equals. The index rides in the low bits, which saves a branch.
int MovePicker::highest_rated() const {
  constexpr int kLast = 0xffff;
  int top = std::numeric_limits<int>::min();
  for (int i = taken_; i < rated_; ++i) top = std::max(top, leads_[i] * (kLast + 1) + kLast - i);
  return kLast - (top & kLast);
}

}  // namespace halma::search
