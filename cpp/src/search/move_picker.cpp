#include "search/move_picker.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "search/value.hpp"

namespace halma::search {

std::optional<int> settled_value(const Position& position, Seat seat, int ply) {
  if (position.has_won(seat)) return kWin - ply;
  const Rules& rules = position.rules();
  const bool done = !position.is_playing(seat) && !position.is_playing(rules.partner(seat));
  if (!done && !position.is_over()) return {};
  // Whoever plays on for a place still wants to arrive soon.
  return rules.options().play_on && position.has_arrived(seat) ? kWin - ply : ply - kWin;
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
  const int advances = with_retreats ? 0 : evaluator_.terrain().bring_advances_forward(position_.turn(), unrated);
  rate(advances > 0 ? rated_ + advances : moves_.size(), history);
  return true;
}

void MovePicker::rate(int end, const History* history) {
  const Seat seat = position_.turn();
  evaluator_.leads_after(position_, {moves_.begin() + rated_, moves_.begin() + end}, &leads_[rated_]);
  if (!position_.is_calm()) {
    const Rules& rules = position_.rules();
    const bool overdue = rules.options().vacate != 0 && (position_.army(seat) & rules.home(seat)).any();
    for (int i = rated_; i < end; ++i) {
      if (!overdue && !evaluator_.terrain().camps().has(moves_[i].to)) continue;
      Position child = position_;
      child.play(moves_[i]);
      leads_[i] = settled_value(child, seat, ply_ + 1).value_or(leads_[i]);
    }
  }
  for (int i = rated_; i < end; ++i) ranks_[i] = leads_[i] + (history != nullptr ? (*history)(seat, moves_[i]) : 0);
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

Guess likeliest_move(const Position& position, Evaluator& evaluator) {
  MovePicker picker(position, evaluator, 0);
  picker.open_stage(nullptr, false);
  return {picker.next().value_or(MovePicker::Pick{}).move, picker.rated()};
}

}  // namespace halma::search
