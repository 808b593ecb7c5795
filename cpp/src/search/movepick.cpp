#include "search/movepick.hpp"

#include <algorithm>
#include <utility>

#include "eval/params.hpp"
#include "search/ending.hpp"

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

// A position with nothing but retreats keeps them.
std::span<Move> without_retreats(std::span<Move> moves, const Position& position, const eval::Evaluator& evaluator) {
  const Distances& distances = evaluator.distances();
  const Planes blocks = evaluator.blocking_squares(position);
  const Seat seat = position.turn();
  const auto advances = [&](Move move, std::size_t /*index*/) {
    return distances.gain(seat, move) >= -params::kSideways;
  };
  const auto advances_or_blocks = [&](Move move, std::size_t index) {
    return advances(move, index) || blocks.has(move.to);
  };
  const int count = blocks.any() ? bring_forward(moves, advances_or_blocks) : bring_forward(moves, advances);
  return count > 0 ? moves.first(count) : moves;
}

}  // namespace

void MovePicker::keep_only(std::span<const RootMove> moves) {
  moves_.resize(0);
  for (const RootMove& move : moves) moves_.add(move.move);
}

void MovePicker::begin_with(Move move) {
  Move* const found = std::ranges::find(moves_, move);
  if (found == moves_.end()) return;
  std::swap(*moves_.begin(), *found);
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

// The move with the highest gain always stays, and so do those that have none yet.
int MovePicker::bring_likely_forward(std::span<Move> moves, Likely likely) {
  const std::span<std::int16_t> gains(&leads_[rated_], moves.size());  // free until the moves are rated
  const Gains& known = gains_;
  const Seat seat = position_.turn();
  for (std::size_t i = 0; i < moves.size(); ++i) gains[i] = static_cast<std::int16_t>(known(seat, moves[i]));
  constexpr std::int16_t kLowest = -Gains::kUnknown;
  std::int16_t highest = kLowest;
  for (const std::int16_t gain : gains) highest = std::max(highest, gain == Gains::kUnknown ? kLowest : gain);
  const int least = std::min<int>(std::max(likely.least_gain, highest - likely.range), highest);
  return bring_forward(moves, [&](Move /*move*/, std::size_t index) { return gains[index] >= least; });
}

void MovePicker::rate_rest() {
  has_rated_rest_ = true;
  std::span<Move> rest(moves_.begin() + rated_, moves_.end());
  if (rest.empty()) return;
  if (skips_retreats_) rest = without_retreats(rest, position_, evaluator_);
  rate(rated_ + (likely_ ? bring_likely_forward(rest, *likely_) : static_cast<int>(rest.size())));
}

void MovePicker::rate(int end) {
  const Seat seat = position_.turn();
  std::array<int, kMaxMoves> leads;
  rate_moves(evaluator_, position_, {moves_.begin() + rated_, moves_.begin() + end}, &leads[rated_]);
  for (; rated_ < end; ++rated_) {
    leads_[rated_] = static_cast<std::int16_t>(leads[rated_]);
    gains_.update(seat, moves_[rated_], leads[rated_] - static_eval_);
  }
}

// Of the moves that are not yet taken. Two passes, since the first is then vectorised.
int MovePicker::highest_rated() const {
  std::int16_t top = leads_[taken_];
  for (int i = taken_; i < rated_; ++i) top = std::max(top, leads_[i]);
  return static_cast<int>(std::find(&leads_[taken_], leads_.data() + rated_, top) - leads_.data());
}

Move likeliest_move(const Position& position, eval::Evaluator& evaluator, NodeCounter& counter) {
  MoveList legal = position.legal_moves();
  const std::span<Move> moves = without_retreats(legal, position, evaluator);
  std::array<int, kMaxMoves> leads;
  rate_moves(evaluator, position, moves, leads.data());
  counter.count(static_cast<int>(moves.size()));
  return moves[std::max_element(leads.data(), leads.data() + moves.size()) - leads.data()];
}

}  // namespace halma::search
