#include "search/movepick.hpp"

#include <algorithm>
#include <utility>

#include "search/ending.hpp"
#include "search/params.hpp"

namespace halma::search {
namespace {

// Brings the wanted moves to the front, keeping their order, and says how many they are. It has no branch, which would
// be mispredicted half of the time, and reads nothing that it has written, which would stall.
template <typename IsWanted>
int bring_forward(std::span<Move> moves, IsWanted is_wanted) {
  std::array<Move, kMaxMoves> others;
  std::size_t count = 0;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const Move move = moves[index];
    const bool wanted = is_wanted(move, index);
    moves[count] = others[index - count] = move;
    count += wanted ? 1 : 0;
  }
  std::copy_n(others.begin(), moves.size() - count, moves.data() + count);
  return static_cast<int>(count);
}

}  // namespace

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
  int first = with_retreats ? 0 : bring_advances_forward(unrated);
  if (narrowing_) first = bring_likely_forward(unrated.first(first), *narrowing_);
  rate(first > 0 ? rated_ + first : moves_.size(), history);
  return true;
}

int MovePicker::bring_advances_forward(std::span<Move> moves) {
  const Distances& distances = evaluator_.distances();
  return bring_forward(moves, [&, seat = position_.turn()](Move move, std::size_t /*index*/) {
    return distances.gain(seat, move) >= -params::kSideways;
  });
}

// The move with the highest gain always stays, and so do those that have none yet.
int MovePicker::bring_likely_forward(std::span<Move> moves, Narrowing narrowing) {
  const std::span<std::int16_t> gains(&ranks_[rated_], moves.size());  // free until the moves are rated
  const Gains& known = *gains_;
  const Seat seat = position_.turn();
  for (std::size_t i = 0; i < moves.size(); ++i) gains[i] = static_cast<std::int16_t>(known(seat, moves[i]));
  constexpr std::int16_t kLowest = -Gains::kUnknown;
  std::int16_t highest = kLowest;
  for (const std::int16_t gain : gains) highest = std::max(highest, gain == Gains::kUnknown ? kLowest : gain);
  const int least = std::min<int>(std::max(narrowing.least_gain, highest - narrowing.range), highest);
  return bring_forward(moves, [&](Move /*move*/, std::size_t index) { return gains[index] >= least; });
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
  for (int i = rated_; i < end; ++i) {
    const Move move = moves_[i];
    if (gains_ != nullptr) gains_->update(seat, move, leads_[i] - lead_);
    ranks_[i] = static_cast<std::int16_t>(leads_[i] + (history != nullptr ? (*history)(seat, move) : 0));
  }
  // A race plan's move is as good as the best, however it looks.
  if (const std::optional<eval::RacePlan>& plan = evaluator_.plan(seat)) {
    const Move* planned =
        std::find(moves_.begin() + rated_, moves_.begin() + end, plan->next_move(position_.army(seat)));
    if (planned != moves_.begin() + end)
      ranks_[planned - moves_.begin()] = *std::max_element(ranks_.data(), ranks_.data() + end);
  }
  rated_ = end;
}

// The first of the highest rank.
int MovePicker::best_left() const {
  std::int16_t top = ranks_[taken_];
  for (int i = taken_; i < rated_; ++i) top = std::max(top, ranks_[i]);
  return static_cast<int>(std::find(&ranks_[taken_], ranks_.data() + rated_, top) - ranks_.data());
}

}  // namespace halma::search
