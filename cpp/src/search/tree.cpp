#include "search/tree.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "support/random.hpp"

namespace halma::search {
namespace {

// How much worse than the best a move has to look to be searched one ply less.
constexpr int kGapPerPly = 40;
constexpr int kUncalibratedGapPerPly = 30;
// In sixteenths of a ply: for each doubling of a move's place in the order, and off again on the main line.
constexpr int kIndexWeight = 12;
constexpr int kPvRelief = 8;
// A lead this far above beta is trusted without a search.
constexpr int kSafeMargin = 40;
constexpr int kSafeMarginPerPly = 20;
constexpr int kRetreatDepth = 8;
constexpr int kHistoryBonus = 200;
// With several players a stalled game helps nobody.
constexpr int kStallPenalty = 3 * kMove;

bool settles(const HashTable::Entry& entry, int depth, Window window) {
  if (std::cmp_less(entry.depth, depth)) return false;
  return entry.bound == Bound::kExact ||
         (entry.bound == Bound::kLower ? entry.value >= window.beta : entry.value <= window.alpha);
}

Bound bound_of(int value, Window window) {
  if (value >= window.beta) return Bound::kLower;
  return value > window.alpha ? Bound::kExact : Bound::kUpper;
}

// With rivals whose moves are guessed, a value holds only for one side and one forecast.
std::uint64_t salt(Seat side, const Forecast& forecast) {
  return scramble(static_cast<std::uint64_t>(side) + (std::uint64_t{forecast.plain_seats()} << 32));
}

}  // namespace

Tree::Tree(const Game& game, const Setting& setting, Evaluator& evaluator, HashTable& table, Budget& budget,
           bool on_callers_thread)
    : game_(game),
      evaluator_(evaluator),
      forecast_(game, setting, evaluator),
      table_(table),
      budget_(budget),
      on_callers_thread_(on_callers_thread),
      duel_(game.rules().players() == 2),
      calibrated_(evaluator.model().is_calibrated()),
      retreat_depth_(is_close_fight(game.rules().options()) ? 0 : kRetreatDepth),
      root_seat_(game.position().turn()),
      salt_(duel_ ? 0 : salt(std::min(root_seat_, game.rules().partner(root_seat_)), forecast_)),
      plies_(kMaxPly + 1) {}

void Tree::count(int nodes) {
  constexpr int kNodesBetweenLooks = 256;
  unbooked_nodes_ += nodes;
  if (unbooked_nodes_ >= kNodesBetweenLooks) settle_account();
}

void Tree::settle_account() { stopped_ = budget_.spend(std::exchange(unbooked_nodes_, 0), on_callers_thread_); }

std::optional<int> Tree::search_root_move(MovePicker::Pick pick, int index, int depth, Window window, int best) {
  return try_move(game_.position(), pick, index, depth, window, best, 0);
}

// Near a deadline, a position's value depends on the move number.
std::uint64_t Tree::table_key(const Position& position) const {
  const Options& options = position.rules().options();
  const int number = position.move_number();
  const bool timed = number <= options.vacate || number + kMaxPly / 2 > options.max_moves;
  return position.key() ^ salt_ ^ (timed ? scramble(kMaxSeats + static_cast<std::uint64_t>(number)) : 0);
}

// One repetition counts, since whoever could force it once can force it again.
bool Tree::is_drawn(const Position& position, int ply) {
  plies_[ply].key = position.key();
  for (int earlier = ply - 2; earlier > 0; --earlier)
    if (plies_[earlier].key == position.key()) return true;
  return position.move_number() > position.rules().options().max_moves || game_.occurrences(position) > 0;
}

void Tree::extend_pv(int ply, Move move) {
  Ply& here = plies_[ply];
  const Ply& next = plies_[ply + 1];
  here.pv[0] = move;
  std::copy_n(next.pv.begin(), next.pv_length, here.pv.begin() + 1);
  here.pv_length = next.pv_length + 1;
}

// In plies. It grows with the move's place in the order, and with how much worse than the best it looks.
int Tree::reduction(MovePicker::Pick pick, int index, Window window) const {
  if (index == 0) return 0;
  const int log_index = std::bit_width(static_cast<unsigned>((index + 1) * (index + 1))) - 1;
  const int relief = window.beta - window.alpha > 1 ? kPvRelief : 0;
  const int sixteenths = 16 * std::min(pick.gap, 20 * kMove) / (calibrated_ ? kGapPerPly : kUncalibratedGapPerPly) +
                         kIndexWeight * log_index / 2 - relief;
  // An uncalibrated estimate flatters whoever moved last, so lines have to end with the same side's move.
  if (duel_ && !calibrated_) return (sixteenths + 8) / 32 * 2;
  return std::max(0, sixteenths / 16);
}

std::optional<int> Tree::try_move(const Position& position, MovePicker::Pick pick, int index, int depth, Window window,
                                  int best, int ply) {
  const int full = depth - 1;
  if (index == 0) return after_move(position, pick, full, window, ply);
  // Nothing is pruned while every move so far loses, so a loss is proved.
  const int reduced = is_loss(best) ? full : full - reduction(pick, index, window);
  if (reduced < 0) return {};
  const Window scout{window.alpha, window.alpha + 1};
  int value = after_move(position, pick, reduced, scout, ply);
  if (value > window.alpha && reduced < full) value = after_move(position, pick, full, scout, ply);
  if (value > window.alpha && value < window.beta) value = after_move(position, pick, full, window, ply);
  return value;
}

int Tree::after_move(const Position& position, MovePicker::Pick pick, int depth, Window window, int ply) {
  plies_[ply + 1].pv_length = 0;
  if (is_decided(pick.lead)) return pick.lead;
  Position child = position;
  child.play(pick.move);
  if (const auto value = settled_value(child, position.turn(), ply + 1)) return *value;
  if (is_drawn(child, ply + 1)) return duel_ ? 0 : pick.lead - kStallPenalty;
  if (depth == 0 || ply + 2 * kMaxSeats >= kMaxPly) return pick.lead;
  if (!duel_) return after_rivals(child, depth, window, ply + 1);
  return -search(child, -pick.lead, depth, {-window.beta, -window.alpha}, ply + 1);
}

int Tree::after_rivals(const Position& position, int depth, Window window, int ply) {
  const Seat seat = position.turn();
  if (seat == root_seat_ || seat == position.rules().partner(root_seat_))
    return search(position, evaluator_.lead(position, seat), depth, window, ply);
  const auto [move, rated] = forecast_.next_move(position);
  count(rated);
  Position child = position;
  child.play(move);
  plies_[ply + 1].pv_length = 0;
  std::optional<int> value = settled_value(child, root_seat_, ply + 1);
  if (!value && is_drawn(child, ply + 1)) value = evaluator_.lead(child, root_seat_) - kStallPenalty;
  if (!value) value = after_rivals(child, depth, window, ply + 1);
  extend_pv(ply, move);
  return *value;
}

// The best lead after one move. It leaves that move as the killer.
int Tree::search_last_ply(MovePicker& picker, Move hint, int beta, int ply) {
  MovePicker::Pick best = picker.take_if_legal(hint).value_or(MovePicker::Pick{{}, -kInfinite, 0});
  for (bool first = true; best.lead < beta && (first || is_loss(best.lead)); first = false) {
    if (!picker.open_stage(nullptr, !first)) break;
    if (const auto pick = picker.next(); pick && pick->lead > best.lead) best = *pick;
  }
  count(picker.rated());
  plies_[ply].killer = plies_[ply].pv[0] = best.move;
  plies_[ply].pv_length = 1;
  return best.lead;
}

int Tree::search(const Position& position, int lead, int depth, Window window, int ply) {
  plies_[ply].pv_length = 0;
  if (stopped_) return 0;
  count(1);
  const bool scouting = window.beta - window.alpha == 1;
  // No line from here can beat an end that is already in sight.
  if (window.alpha >= kWin - ply - 1) return kWin - ply - 1;
  if (window.beta <= ply + 1 - kWin) return ply + 1 - kWin;

  const std::uint64_t key = table_key(position);
  const auto entry = table_.probe(key, ply);
  if (entry && scouting && settles(*entry, depth, window)) return entry->value;
  const int safe_lead = lead - kSafeMargin - kSafeMarginPerPly * depth;
  if (scouting && calibrated_ && !is_decided(window.beta) && safe_lead >= window.beta) return safe_lead;

  if (!plies_[ply].picker) plies_[ply].picker = std::make_unique<std::optional<MovePicker>>();
  MovePicker& picker = plies_[ply].picker->emplace(position, evaluator_, ply);
  if (depth == 1) {
    const int value = search_last_ply(picker, entry ? entry->move : plies_[ply].killer, window.beta, ply);
    table_.store(key, ply, plies_[ply].killer, value, 1, value >= window.beta ? Bound::kLower : Bound::kExact);
    return value;
  }

  const Seat seat = position.turn();
  const int alpha_before = window.alpha;
  const int bonus = std::min(kHistoryBonus * depth, History::kLimit / 4);
  int best = -kInfinite;
  Move best_move{};
  Move first_move{};
  bool opened = false;
  std::optional<MovePicker::Pick> pick = entry ? picker.take_if_legal(entry->move) : std::nullopt;
  for (int index = 0; best < window.beta && !stopped_; ++index, pick.reset()) {
    if (!pick) pick = picker.next();
    if (!pick && (!opened || is_loss(best))) {
      if (picker.open_stage(&history_, opened || depth >= retreat_depth_)) pick = picker.next();
      opened = true;
    }
    if (!pick) break;
    const std::optional<int> value = try_move(position, *pick, index, depth, window, best, ply);
    if (!value) break;
    if (index == 0) first_move = best_move = pick->move;
    best = std::max(best, *value);
    if (*value <= window.alpha) continue;
    best_move = pick->move;
    window.alpha = *value;
    if (!scouting) extend_pv(ply, best_move);
  }
  count(picker.rated());
  if (stopped_) return 0;

  if (best > alpha_before && best_move != first_move) {
    history_.update(seat, best_move, bonus);
    history_.update(seat, first_move, -bonus);
  }
  table_.store(key, ply, best_move, best, depth, bound_of(best, {alpha_before, window.beta}));
  return best;
}

}  // namespace halma::search
