#include "search/search.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "eval/params.hpp"
#include "support/random.hpp"

namespace halma::search {
namespace {

using namespace eval;

bool is_cutoff(const TranspositionTable::Entry& entry, int depth, int beta) {
  if (std::cmp_less(entry.depth, depth)) return false;
  return entry.bound == Bound::kExact || (entry.bound == Bound::kLower) == (entry.value >= beta);
}

// A value that rests on guesses at the opponents' moves, drawn toward the lead before them.
int doubted(int lead, int value) { return lead + ((value - lead) * params::kTrustInGuesses >> 4); }

// The highest value that is doubted to no more than `bound`.
int most_before_doubt(int lead, int bound) {
  const int scaled = 16 * (bound - lead) + 15;
  const int rounded_down = scaled / params::kTrustInGuesses - (scaled % params::kTrustInGuesses < 0 ? 1 : 0);
  return std::clamp(lead + rounded_down, -kInfinite, kInfinite - 1);
}

}  // namespace

Search::Search(const Game& game, Evaluator& evaluator, TranspositionTable& tt, NodeCounter& counter, BusyMoves* busy)
    : game_(game),
      evaluator_(evaluator),
      tt_(tt),
      counter_(counter),
      busy_(params::kUseMoveSharing != 0 ? busy : nullptr),
      duel_(game.rules().players() == 2),
      calibrated_(evaluator.estimator().model().is_calibrated()),
      lmr_gap_(evaluator.foretells_draws() ? params::kLmrGapWithDraws : params::kLmrGap),
      lmr_per_doubling_(evaluator.foretells_draws() ? params::kLmrPerDoublingWithDraws : params::kLmrPerDoubling),
      repetitions_(game),
      gains_(game.rules().players()),
      stack_(kMaxPly + 1) {
  follow_game();
}

void Search::follow_game() {
  root_seat_ = game_.position().turn();
  repetitions_.catch_up(game_);
  salt_ = repetitions_.key();
  // With opponents whose moves are guessed, a value holds only for one side.
  if (!duel_) salt_ += scramble(std::min(root_seat_, game_.rules().partner(root_seat_)));
}

// Aspiration windows: it starts with a narrow one around the last value, and widens it until the value falls inside.
void Search::search_root(std::span<RootMove> moves, int depth, const Approval& approves) {
  if (moves.empty()) return;
  root_moves_ = moves;
  approves_ = &approves;
  const int static_eval = evaluator_.lead(game_.position(), root_seat_);
  const int expected = moves.front().value + moves.front().noise;
  // A plan moves the value by whole moves, and a search that is stopped outside its window would show half a line.
  const bool has_plan = evaluator_.estimator().plans()[root_seat_] != nullptr;
  const bool is_narrow = params::kUseAspiration != 0 && depth >= params::kAspirationDepth && !has_plan;
  int width = is_narrow ? params::kAspirationWindow : 2 * kInfinite;
  Window window{std::max(expected - width, -kInfinite), std::min(expected + width, kInfinite)};
  for (;; width = std::min(params::kAspirationGrowth * width, 2 * kInfinite)) {
    const int value = search(game_.position(), static_eval, depth, window, 0);
    if (counter_.stopped() || (value > window.alpha && value < window.beta)) break;
    if (value <= window.alpha) window.alpha = std::max(value - width, -kInfinite);
    if (value >= window.beta) window.beta = std::min(value + width, kInfinite);
  }
  root_moves_ = {};
}

std::pair<int, std::span<const Move>> Search::search_plainly(int depth) {
  const int static_eval = evaluator_.lead(game_.position(), root_seat_);
  const int value = search(game_.position(), static_eval, depth, {-kInfinite, kInfinite}, 0);
  return {value, {stack_[0].pv.data(), stack_[0].pv_length}};
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): a node reads best as one sequence of steps
int Search::search(const Position& position, int static_eval, int depth, Window window, int ply) {
  const bool is_root = ply == 0 && !root_moves_.empty();
  const bool is_pv = is_root || window.is_open();
  Frame& frame = stack_[ply];
  frame.pv_length = 0;

  // Step 1. Stop if the limits say so. A search of one ply always finishes, so that there is a move to play.
  const auto must_stop = [&] { return depth > 1 && counter_.stopped(); };
  if (must_stop()) return 0;
  counter_.count(1);

  // Step 2. Trust a lead that is far above beta (reverse futility pruning), or else probe the transposition table.
  const bool is_quiet = position.is_calm() && evaluator_.counts_moves();
  if (params::kUseFutility != 0 && !is_pv && is_quiet && duel_ && calibrated_ &&
      static_eval >= window.beta + volatility_.times(params::kFutilityMargin + params::kFutilityPerPly * (depth - 1)))
    return static_eval;
  const std::uint64_t key = tt_key(position);
  const auto entry = tt_.probe(key);
  if (entry && !is_pv && is_cutoff(*entry, depth, window.beta)) return entry->value;

  // Step 3. Choose the moves that are worth rating, and the one to begin with.
  MovePicker& picker = new_picker(position, static_eval, ply);
  if (is_root) {
    picker.keep_only(root_moves_);
  } else {
    prune(picker, position, depth, window.alpha, ply);
    if (entry || params::kUseKiller != 0) picker.begin_with(entry ? entry->move : frame.killer);
  }

  // Step 4. On the last ply, the ratings are the values.
  if (depth == 1 && !is_root) {
    const MovePicker::Pick best = picker.best_rated(window.beta);
    counter_.count(picker.rated());
    frame.killer = best.move;
    if (picker.has_rated_rest()) volatility_.update(best.lead - static_eval);
    stack_[ply + 1].pv_length = 0;
    if (is_pv) follow_plans(after(position, best.move), ply + 1), update_pv(ply, best.move);
    tt_.store(key, best.move, best.lead, 1, best.lead >= window.beta ? Bound::kLower : Bound::kExact);
    return best.lead;
  }

  // Step 5. Search the moves, the highest rated first.
  int best = -kInfinite;
  Bound bound = Bound::kUpper;
  Move best_move{};
  while (best < window.beta) {
    const std::optional<MovePicker::Pick> pick = picker.next();
    if (!pick) break;
    RootMove* const root_move = is_root ? &find_move(root_moves_, pick->move) : nullptr;
    if (is_root && root_move->is_settled()) continue;
    const bool is_first = best == -kInfinite;

    // Step 6. Late move reductions. A move that is left with no depth is pruned, except at the root.
    int reduced = depth - 1 - (is_first && is_pv ? 0 : reduction(*pick, window));
    if (reduced < 0 && !is_first && ply > 0) {
      picker.skip_rest();
      continue;
    }
    reduced = std::max(reduced, 0);
    // With no depth its rating is its value, and the later moves are rated no higher.
    if (reduced == 0 && !is_root && !is_first && pick->lead <= window.alpha) {
      best = std::max(best, pick->lead);
      picker.skip_rest();
      continue;
    }

    // Step 7. Put off a move that another thread is searching. All search the first, since they need its value.
    std::optional<BusyMoves::Mark> mark;
    if (busy_ != nullptr && !is_first && reduced + 1 >= params::kLeastSharedDepth) {
      mark = busy_->mark(position, pick->move);
      if (!mark && picker.put_off(*pick)) continue;
    }

    // Step 8. Principal variation search: a later move gets the full depth and window only if it beats alpha.
    const int noise = is_root ? root_move->noise : 0;
    const auto value_at = [&](int plies, int beta) {
      return noise + after_move(position, *pick, plies, {window.alpha - noise, beta - noise}, ply);
    };
    int value = value_at(reduced, is_first ? window.beta : window.alpha + 1);
    if (value > window.alpha && reduced < depth - 1) value = value_at(depth - 1, window.alpha + 1);
    if (!is_first && value > window.alpha && value < window.beta) value = value_at(depth - 1, window.beta);
    if (must_stop()) return 0;

    // Step 9. Keep the best move.
    if (is_first) best_move = pick->move;
    if (is_root && !is_first && value > window.alpha && *approves_ && !(*approves_)(*root_move)) continue;
    best = std::max(best, value);
    if (value <= window.alpha) continue;
    frame.killer = best_move = pick->move;
    window.alpha = value;
    bound = value >= window.beta ? Bound::kLower : Bound::kExact;
    if (is_pv) update_pv(ply, best_move);
    if (is_root) {
      root_move->value = value - noise;
      root_move->pv.assign(frame.pv.data(), frame.pv.data() + frame.pv_length);
      if (bound == Bound::kLower) add_reply(root_move->pv);
      std::rotate(root_moves_.data(), root_move, root_move + 1);
    }
  }
  counter_.count(picker.rated());

  // Step 10. Store the result. The root's is for some of its moves only.
  if (!is_root) tt_.store(key, best_move, best, depth, bound);
  return best;
}

MovePicker& Search::new_picker(const Position& position, int static_eval, int ply) {
  std::unique_ptr<std::optional<MovePicker>>& picker = stack_[ply].picker;
  if (!picker) picker = std::make_unique<std::optional<MovePicker>>();
  return picker->emplace(position, evaluator_, static_eval, gains_[position.turn()]);
}

void Search::prune(MovePicker& picker, const Position& position, int depth, int alpha, int ply) {
  if (depth >= params::kFullWidthDepth || (depth > 1 && !evaluator_.counts_moves()) || evaluator_.is_blockade(position))
    return;
  if (params::kUseRetreatPruning != 0) picker.skip_retreats();
  // The root keeps all gains fresh. Near an end, on a plan and in a close fight, a gain turns on the whole board.
  if (params::kUseGainPruning != 0 && ply > 0 && position.is_calm() && evaluator_.counts_moves() &&
      !evaluator_.estimator().plans()[position.turn()])
    picker.skip_unlikely(alpha - volatility_.times(params::kGainMargin + params::kGainMarginPerPly * (depth - 1)),
                         volatility_.times(params::kGainRange + params::kGainRangePerPly * (depth - 1)));
}

// In plies. It grows with the move's place in the order, and with how far below the best and below alpha it is rated.
int Search::reduction(MovePicker::Pick pick, Window window) const {
  if (params::kUseReductions == 0) return 0;
  const int half_doublings = std::bit_width(static_cast<unsigned>((pick.place + 1) * (pick.place + 1))) - 1;
  const int gap_per_ply = calibrated_ ? 1 + volatility_.times(lmr_gap_) : params::kLmrGapUncalibrated;
  // Alpha comes from other plies, so only a calibrated rating compares with it.
  const int shortfall = params::kUseAlphaReductions != 0 && duel_ && calibrated_
                            ? std::max(0, window.alpha - pick.lead - volatility_.times(params::kLmrAlphaMargin))
                            : 0;
  const int sixteenths = (16 * pick.gap + params::kLmrShortfall * shortfall) / gap_per_ply +
                         lmr_per_doubling_ * half_doublings / 2 -
                         (window.is_open() ? params::kLmrPvRelief : params::kLmrRelief);
  // An uncalibrated estimate flatters whoever moved last, so lines have to end with the same side's move.
  if (duel_ && !calibrated_) return (sixteenths + 8) / 32 * 2;
  return std::max(0, sixteenths / 16);
}

// The value for the mover, with `depth` plies to search after the move. The rating of a last move is its value.
int Search::after_move(const Position& position, MovePicker::Pick pick, int depth, Window window, int ply) {
  stack_[ply + 1].pv_length = 0;
  Position child = position;
  child.play(pick.move);
  if (depth > 0) tt_.prefetch(tt_key(child));
  if (result_of(child, position.turn())) return pick.lead;
  if (is_repetition(child, ply + 1)) return duel_ ? 0 : clamped(pick.lead - params::kDrawPenalty);
  if (is_past_move_limit(child)) return pick.lead;

  int value = pick.lead;
  if (depth == 0 || ply + 2 * kMaxSeats >= kMaxPly) {
    if (window.is_open()) follow_plans(child, ply + 1);
  } else if (duel_) {
    const int disaster = pick.lead - params::kDisaster;
    const auto unreprieved = [&](int bound) { return bound < disaster ? bound - params::kReprieve : bound; };
    value = -search(child, -pick.lead, depth, {-unreprieved(window.beta - 1) - 1, -unreprieved(window.alpha)}, ply + 1);
    if (value < disaster) value = std::min(value + params::kReprieve, disaster);
  } else if (game_.rules().players() == 1) {
    value = search(child, pick.lead, depth, window, ply + 1);
  } else {
    const Window beyond{most_before_doubt(pick.lead, window.alpha), most_before_doubt(pick.lead, window.beta - 1) + 1};
    value = doubted(pick.lead, after_opponents(child, depth, beyond, ply + 1));
  }
  // A move that repeats a position is seldom rated well, so the opponent's search may have pruned it.
  const std::optional<Move> draw = duel_ && value > 0 ? repetitions_.drawing_move(child) : std::nullopt;
  if (!draw) return value;
  stack_[ply + 1].pv[0] = *draw;
  stack_[ply + 1].pv_length = 1;
  return 0;
}

// Plays the opponents' moves until the root's side is to move again.
int Search::after_opponents(const Position& position, int depth, Window window, int ply) {
  const Seat seat = position.turn();
  if (seat == root_seat_ || seat == position.rules().partner(root_seat_))
    return search(position, evaluator_.lead(position, seat), depth, window, ply);
  MovePicker& picker = new_picker(position, evaluator_.lead(position, seat), ply);
  prune(picker, position, 1, -kInfinite, ply);
  const Move move = picker.best_rated(kInfinite).move;
  counter_.count(picker.rated());
  const Position child = after(position, move);
  stack_[ply + 1].pv_length = 0;
  std::optional<int> value = end_value(evaluator_, child, root_seat_);
  if (!value && is_repetition(child, ply + 1))
    value = clamped(evaluator_.lead(child, root_seat_) - params::kDrawPenalty);
  if (!value) value = after_opponents(child, depth, window, ply + 1);
  update_pv(ply, move);
  return *value;
}

// A move that fails high has no line yet, and the search may be stopped before it gets one.
void Search::add_reply(std::vector<Move>& line) const {
  const Position child = after(game_.position(), line);
  const auto entry = line.size() == 1 && !child.is_over() ? tt_.probe(tt_key(child)) : std::nullopt;
  if (entry && child.is_legal(entry->move)) line.push_back(entry->move);
}

// A leaf's value counts on the race plans, so its line goes on along them.
void Search::follow_plans(Position position, int ply) {
  Frame& frame = stack_[ply];
  for (; ply < kMaxPly && !position.is_over() && !is_past_move_limit(position) && !is_repetition(position, ply);
       ++ply) {
    const RacePlan* plan = evaluator_.estimator().plans()[position.turn()].get();
    const std::optional<Move> next = plan != nullptr ? plan->next_move(position.army(position.turn())) : std::nullopt;
    if (!next || !position.is_legal(*next)) return;
    position.play(frame.pv[frame.pv_length++] = *next);
  }
}

// A third occurrence draws. So does a repetition after the root, since whoever could force it once can force it again.
bool Search::is_repetition(const Position& position, int ply) {
  stack_[ply].key = position.key();
  for (int earlier = ply - 2; earlier > 0; --earlier)
    if (stack_[earlier].key == position.key()) return true;
  return repetitions_.contains(position);
}

std::uint64_t Search::tt_key(const Position& position) const {
  const Estimator& estimator = evaluator_.estimator();
  const Options& options = position.rules().options();
  const std::uint64_t number = position.move_number();
  const bool is_timed = estimator.depends_on_move_number() || position.move_number() <= options.vacate ||
                        position.move_number() + kMaxPly / 2 > options.max_moves;
  return position.key() ^ salt_ ^ scramble(evaluator_.key() + (is_timed ? number << 32 : 0));
}

void Search::update_pv(int ply, Move move) {
  Frame& here = stack_[ply];
  const Frame& next = stack_[ply + 1];
  here.pv[0] = move;
  std::copy_n(next.pv.begin(), next.pv_length, here.pv.begin() + 1);
  here.pv_length = next.pv_length + 1;
}

}  // namespace halma::search
