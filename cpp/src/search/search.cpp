#include "search/search.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "race/bounds.hpp"
#include "search/params.hpp"
#include "support/random.hpp"

namespace halma::search {
namespace {

using namespace eval;

bool is_cutoff(const TranspositionTable::Entry& entry, int depth, Window window) {
  if (std::cmp_less(entry.depth, depth)) return false;
  return entry.bound == Bound::kExact ||
         (entry.bound == Bound::kLower ? entry.value >= window.beta : entry.value <= window.alpha);
}

Bound bound_of(int value, Window window) {
  if (value >= window.beta) return Bound::kLower;
  return value > window.alpha ? Bound::kExact : Bound::kUpper;
}

// A value that rests on guesses at the rivals' moves, drawn toward the lead before them.
int doubted(int lead, int value) {
  return is_decided(value) ? value : lead + ((value - lead) * params::kTrustInGuesses >> 4);
}

// The highest value that is doubted to no more than `bound`.
int most_before_doubt(int lead, int bound) {
  if (is_decided(bound)) return bound;
  const int scaled = 16 * (bound - lead) + 15;
  const int rounded_down = scaled / params::kTrustInGuesses - (scaled % params::kTrustInGuesses < 0 ? 1 : 0);
  return std::clamp(lead + rounded_down, -kDecided - 1, kDecided);
}

}  // namespace

Search::Search(const Game& game, const Tables& tables, Evaluator& evaluator, TranspositionTable& tt,
               NodeCounter& counter, BusyMoves* busy)
    : game_(game),
      evaluator_(evaluator),
      opponents_(game, tables, evaluator),
      tt_(tt),
      counter_(counter),
      busy_(busy),
      duel_(game.rules().players() == 2),
      calibrated_(evaluator.model().is_calibrated()),
      repetitions_(game),
      stack_(kMaxPly + 1) {
  follow_game();
}

void Search::follow_game() {
  root_seat_ = game_.position().turn();
  repetitions_.catch_up(game_);
  salt_ = repetitions_.key();
  // With rivals whose moves are guessed, a value holds only for one side and one way of guessing.
  const std::uint64_t side = std::min(root_seat_, game_.rules().partner(root_seat_));
  if (!duel_) salt_ += scramble(side + (opponents_.key() << 32));
}

// When a depth first sees a loss, every reduced move looks better and is searched again, which can cost thousands of
// times the depth before. So a depth that has outgrown its share ends on the first moves alone, and the next goes on.
void Search::begin_iteration() {
  iteration_limit_ = params::kMostGrowthPerDepth * (counter_.nodes() + params::kLeastNodesPerDepth);
}

std::optional<int> Search::search_root_move(MovePicker::Pick pick, int index, int depth, Window window, int best) {
  return try_move(game_.position(), pick, index, depth, window, best, 0);
}

// All threads search a position's first move, since the others need its value as a bound.
std::optional<BusyMoves::Mark> Search::take_on(const Position& position, MovePicker::Pick pick, int index, int depth,
                                               Window window) {
  if (busy_ == nullptr || index == 0 || depth - reduction(pick, index, window) < params::kLeastSharedDepth)
    return BusyMoves::Mark();
  return busy_->mark(position, pick.move);
}

std::pair<int, std::span<const Move>> Search::search_plainly(int depth) {
  int value = 0;
  // The first depth would only order the moves as the picker does.
  for (int reached = std::min(depth, 2); reached <= depth; ++reached) {
    begin_iteration();
    value =
        search(game_.position(), evaluator_.lead(game_.position(), root_seat_), reached, {-kInfinite, kInfinite}, 0);
  }
  return {value, {stack_[0].pv.data(), stack_[0].pv_length}};
}

int Search::search(const Position& position, int lead, int depth, Window window, int ply) {
  stack_[ply].pv_length = 0;
  if (counter_.stopped()) return 0;
  counter_.count(1);
  const bool pv_node = window.beta - window.alpha > 1;
  const Seat seat = position.turn();

  // Mate distance pruning: no line from here can beat an end that is already in sight.
  if (window.alpha >= kWin - ply - 1) return kWin - ply - 1;
  if (window.beta <= ply + 1 - kWin) return ply + 1 - kWin;
  if (duel_ && is_win(window.alpha) && race::moves_to_spare(position, seat, plies_to_end(window.alpha) - ply - 1) < 0)
    return window.alpha;

  // Reverse futility pruning.
  const int safe_lead = lead - params::kFutilityMargin - params::kFutilityMarginPerPly * depth;
  if (!pv_node && calibrated_ && !is_decided(window.beta) && safe_lead >= window.beta) return safe_lead;

  const std::uint64_t key = tt_key(position);
  // The entry is on its way while the moves are listed, which few nodes do in vain.
  tt_.prefetch(key);
  if (!stack_[ply].picker) stack_[ply].picker = std::make_unique<std::optional<MovePicker>>();
  MovePicker& picker = stack_[ply].picker->emplace(position, evaluator_, ply);
  const auto entry = tt_.probe(key, ply);
  if (entry && !pv_node && is_cutoff(*entry, depth, window)) return entry->value;

  const bool with_retreats =
      depth >= params::kRetreatDepth || (depth > 1 && !evaluator_.counts_moves()) || evaluator_.is_blockade(position);
  picker.remember_in(gains_, lead);
  if (depth <= params::kGainDepth && is_quiet_node(position, window))
    picker.narrow(depth == 1 ? window.alpha - params::kGainMargin : -kInfinite,
                  depth == 1 ? kInfinite : params::kGainRange + params::kGainRangePerPly * (depth - 2));
  if (depth == 1) {
    const int value =
        search_last_ply(picker, entry ? entry->move : stack_[ply].killer, with_retreats, window.beta, ply);
    tt_.store(key, ply, stack_[ply].killer, value, 1, value >= window.beta ? Bound::kLower : Bound::kExact);
    return value;
  }

  const auto [move, value] = search_moves(position, picker, entry ? picker.take_if_legal(entry->move) : std::nullopt,
                                          with_retreats, depth, window, ply);
  if (counter_.stopped()) return 0;
  tt_.store(key, ply, move, value, depth, bound_of(value, window));
  return value;
}

// The best move and its value, starting with the transposition table's.
std::pair<Move, int> Search::search_moves(const Position& position, MovePicker& picker,
                                          std::optional<MovePicker::Pick> pick, bool with_retreats, int depth,
                                          Window window, int ply) {
  const bool pv_node = window.beta - window.alpha > 1;
  const int first_alpha = window.alpha;
  int best = -kInfinite;
  Move best_move{};
  Move first_move{};
  // Returns whether later moves are worth a look.
  const auto visit = [&](MovePicker::Pick one, int index) {
    const std::optional<int> value = try_move(position, one, index, depth, window, best, ply);
    if (!value) return evaluator_.is_hopeless(best);
    if (index == 0) first_move = best_move = one.move;
    best = std::max(best, *value);
    if (*value <= window.alpha) return true;
    best_move = one.move;
    window.alpha = *value;
    if (pv_node) update_pv(ply, best_move);
    return true;
  };
  const auto goes_on = [&] { return best < window.beta && !counter_.stopped(); };
  auto& put_off = stack_[ply].put_off;
  put_off.clear();
  bool opened = false;
  for (int index = 0; goes_on(); ++index, pick.reset()) {
    if (!pick) pick = picker.next();
    if (!pick && (!opened || evaluator_.is_hopeless(best))) {
      if (picker.open_stage(&history_, opened || with_retreats)) pick = picker.next();
      opened = true;
    }
    if (!pick) break;
    if (const auto mark = take_on(position, *pick, index, depth, window); !mark) {
      put_off.emplace_back(*pick, index);
    } else if (!visit(*pick, index)) {
      break;
    }
  }
  for (const auto& [one, index] : put_off)
    if (goes_on()) visit(one, index);
  counter_.count(picker.rated());

  if (best > first_alpha && best_move != first_move && !counter_.stopped()) {
    const int bonus = std::min(params::kHistoryBonus * depth, History::kLimit / 4);
    history_.update(position.turn(), best_move, bonus);
    history_.update(position.turn(), first_move, -bonus);
  }
  return {best_move, best};
}

// The best lead after one move. It leaves that move as the killer.
int Search::search_last_ply(MovePicker& picker, Move hint, bool with_retreats, int beta, int ply) {
  MovePicker::Pick best = picker.take_if_legal(hint).value_or(MovePicker::Pick{{}, -kInfinite, 0});
  for (bool first = true; best.lead < beta && (first || is_loss(best.lead)); first = false) {
    if (!picker.open_stage(nullptr, with_retreats || !first)) break;
    if (const auto pick = picker.next(); pick && pick->lead > best.lead) best = *pick;
  }
  counter_.count(picker.rated());
  stack_[ply].killer = stack_[ply].pv[0] = best.move;
  stack_[ply].pv_length = 1;
  return best.lead;
}

std::optional<int> Search::try_move(const Position& position, MovePicker::Pick pick, int index, int depth,
                                    Window window, int best, int ply) {
  const int full = depth - 1;
  if (index == 0) return after_move(position, pick, full, window, ply);
  // While every move so far loses, how good a move looks says nothing. What counts is whether it can hinder the rival.
  const bool lost = evaluator_.is_hopeless(best);
  if (index >= params::kMovesAlwaysTried) {
    const bool is_overgrown = counter_.nodes() > iteration_limit_;
    if (is_overgrown && ply > 0) return {};
    if ((lost || is_overgrown) && !may_defend(position, pick.move, depth)) return {};
  }
  int reduced = lost ? full : full - reduction(pick, index, window);
  if (reduced < 0 && ply > 0) return {};
  reduced = std::max(reduced, 0);
  const Window scout{window.alpha, window.alpha + 1};
  int value = after_move(position, pick, reduced, scout, ply);
  if (value > window.alpha && reduced < full) value = after_move(position, pick, full, scout, ply);
  if (value > window.alpha && value < window.beta) value = after_move(position, pick, full, window, ply);
  return value;
}

// Near an end, on a plan and in a close fight, a move's gain turns on the whole board.
bool Search::is_quiet_node(const Position& position, Window window) const {
  return window.beta - window.alpha == 1 && !is_decided(window.alpha) && position.is_calm() &&
         evaluator_.counts_moves() && !evaluator_.plan(position.turn());
}

// Late move reductions, in plies. They grow with the move's place in the order, and with how much worse it looks.
int Search::reduction(MovePicker::Pick pick, int index, Window window) const {
  const int half_doublings = std::bit_width(static_cast<unsigned>((index + 1) * (index + 1))) - 1;
  const int gap_per_ply = calibrated_ ? params::kLmrGap : params::kLmrGapUncalibrated;
  const int sixteenths = 16 * std::min(pick.gap, 20 * kMove) / gap_per_ply +
                         params::kLmrPerDoubling * half_doublings / 2 -
                         (window.beta - window.alpha > 1 ? params::kLmrRelief : 0);
  // An uncalibrated estimate flatters whoever moved last, so lines have to end with the same side's move.
  if (duel_ && !calibrated_) return (sixteenths + 8) / 32 * 2;
  return std::max(0, sixteenths / 16);
}

// Whether the move brings a piece near enough to a rival's goal to get in the way within the depth, takes one out of
// that goal, or lets one stay there that keeps the rival from arriving.
bool Search::may_defend(const Position& position, Move move, int depth) const {
  const Rules& rules = position.rules();
  const int reach = duel_ ? depth / 2 : 1;
  for (Seat rival = 0; rival < rules.players(); ++rival) {
    if (rival == position.turn()) continue;
    if (rules.options().win == Win::kAll && (position.army(position.turn()) & rules.goal(rival)).any()) return true;
    if (rules.goal(rival).has(move.from) || evaluator_.distances().steps_to_goal(rival, move.to) <= reach) return true;
  }
  return false;
}

int Search::after_move(const Position& position, MovePicker::Pick pick, int depth, Window window, int ply) {
  stack_[ply + 1].pv_length = 0;
  if (is_decided(pick.lead)) return pick.lead;
  Position child = position;
  child.play(pick.move);
  if (const auto value = settled_value(child, position.turn(), ply + 1)) return *value;
  if (is_repetition(child, ply + 1)) return duel_ ? 0 : pick.lead - params::kRepetitionPenalty;
  if (is_past_move_limit(child))
    return duel_ ? value_at_limit(child, position.turn(), ply + 1) : pick.lead - params::kRepetitionPenalty;
  const bool is_leaf = depth == 0 || ply + 2 * kMaxSeats >= kMaxPly;
  if (!duel_) {
    if (is_leaf) return pick.lead;
    const Window beyond{most_before_doubt(pick.lead, window.alpha), most_before_doubt(pick.lead, window.beta - 1) + 1};
    return doubted(pick.lead, after_rivals(child, depth, beyond, ply + 1));
  }
  const int value = is_leaf ? pick.lead : -search(child, -pick.lead, depth, {-window.beta, -window.alpha}, ply + 1);
  // The move that repeats a position seldom looks good, so the rival's search may have pruned it.
  const std::optional<Move> draw = value > 0 ? repetitions_.drawing_move(child) : std::nullopt;
  if (!draw) return value;
  stack_[ply + 1].pv[0] = *draw;
  stack_[ply + 1].pv_length = 1;
  return 0;
}

int Search::after_rivals(const Position& position, int depth, Window window, int ply) {
  const Seat seat = position.turn();
  if (seat == root_seat_ || seat == position.rules().partner(root_seat_))
    return search(position, evaluator_.lead(position, seat), depth, window, ply);
  const Move move = opponents_.likeliest_move(position, counter_);
  Position child = position;
  child.play(move);
  stack_[ply + 1].pv_length = 0;
  std::optional<int> value = settled_value(child, root_seat_, ply + 1);
  // The last place is just what its lead has earned. Taken for a loss, it would be put off for ever by spoiling.
  if (value && is_loss(*value) && position.rules().options().play_on && child.has_arrived(seat))
    value = evaluator_.lead(position, root_seat_);
  if (!value && (is_repetition(child, ply + 1) || is_past_move_limit(child)))
    value = evaluator_.lead(child, root_seat_) - params::kRepetitionPenalty;
  if (!value) value = after_rivals(child, depth, window, ply + 1);
  update_pv(ply, move);
  return *value;
}

// A third occurrence draws. So does a repetition after the root, since whoever could force it once can force it again.
bool Search::is_repetition(const Position& position, int ply) {
  stack_[ply].key = position.key();
  for (int earlier = ply - 2; earlier > 0; --earlier)
    if (stack_[earlier].key == position.key()) return true;
  return game_.occurrences(position) >= 2;
}

std::uint64_t Search::tt_key(const Position& position) const {
  const bool timed = evaluator_.depends_on_move_number() || is_timed(position);
  return position.key() ^ salt_ ^
         scramble(evaluator_.key() + (timed ? std::uint64_t{1} * position.move_number() << 32 : 0));
}

void Search::update_pv(int ply, Move move) {
  Frame& here = stack_[ply];
  const Frame& next = stack_[ply + 1];
  here.pv[0] = move;
  std::copy_n(next.pv.begin(), next.pv_length, here.pv.begin() + 1);
  here.pv_length = next.pv_length + 1;
}

}  // namespace halma::search
