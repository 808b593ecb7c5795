#include "search/root.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <type_traits>
#include <utility>

#include "search/ending.hpp"
#include "search/skill.hpp"

namespace halma::search {
namespace {

// A verdict that a repetition or the move limit may yet spoil ranks halfway to a draw, and claims nothing.
void rank(RootMove& move, Verdict verdict, bool is_sure, bool is_exact) {
  const bool wins = verdict.result == Result::kWin;
  move.rank = {wins ? 0 : move.rank.preference, verdict.merit() / (is_sure ? 1 : 2)};
  if (!is_sure) return;
  move.proved = verdict.result == Result::kDraw ? Score{} : Score{margin(wins, move.static_eval), {}, wins ? 1.0 : 0.0};
  if (is_exact && verdict.result != Result::kDraw) move.proved->plies_to_end = wins ? verdict.plies : -verdict.plies;
}

// Whether best play from `start` could pass through a position that would then stand for the third time.
bool may_repeat(const Table& table, const Repetitions& repetitions, const Position& start) {
  const Verdict from = table.probe(start);
  return std::ranges::any_of(repetitions.positions(), [&](const Position& earlier) {
    const Verdict on_the_way = table.probe(earlier);
    const bool same_winner = (on_the_way.result == from.result) == (earlier.turn() == start.turn());
    return on_the_way.result != Result::kDraw && same_winner && on_the_way.plies < from.plies;
  });
}

// A stable sort that moves each RootMove only twice, and none if they are in order, as they mostly are.
template <typename Key>
void sort_best_first(std::span<RootMove> moves, Key key) {
  if (std::ranges::is_sorted(moves, std::greater(), key)) return;
  std::vector<std::pair<std::remove_cvref_t<std::invoke_result_t<Key, RootMove&>>, int>> order;
  order.reserve(moves.size());
  for (int place = 0; const RootMove& move : moves) order.emplace_back(std::invoke(key, move), place--);
  std::ranges::sort(order, std::greater());
  std::vector<RootMove> before(std::make_move_iterator(moves.begin()), std::make_move_iterator(moves.end()));
  for (std::size_t i = 0; i < moves.size(); ++i) moves[i] = std::move(before[-order[i].second]);
}

}  // namespace

Root::Root(const Job& job, eval::Evaluator& evaluator, NodeCounter& counter)
    : game_(job.game), position_(game_.position()), evaluator_(evaluator), counter_(counter) {
  const std::vector<Move>& allowed = job.request.moves;
  const MoveList legal = position_.legal_moves();
  moves_.reserve(legal.size());
  for (const Move move : legal)
    if (allowed.empty() || std::ranges::find(allowed, move) != allowed.end())
      moves_.push_back({.move = move, .pv = {move}});
  lines_ = std::min<std::size_t>(job.request.lines, moves_.size());
  evaluate_moves(0);

  if (job.options.table) {
    rank_by_table(*job.options.table);
  } else if (job.options.level < kMaxLevel) {
    apply_skill(job.skill, job.request.seed.value_or(job.options.seed), game_, evaluator.distances(), moves_);
  } else if (job.options.proof) {
    rank_by_proof(job.options.proof);
  }
  rank_last_moves();
  sort(0);
  // Best play to the end, for the lines that are shown.
  for (RootMove& move : std::span(moves_).first(job.options.table ? lines_ : 0)) {
    for (Position ahead = after(position_, move.pv); move.is_settled() && !ahead.is_over(); ahead.play(move.pv.back()))
      move.pv.push_back(job.options.table->judge_moves(ahead).front().move);
  }
  if (game_.rules().players() == 2)
    mate_ = std::make_unique<MateSearch>(game_, evaluator.distances(), job.memory.tt, counter);
}

void Root::evaluate_moves(std::size_t kept) {
  MoveList list;
  for (const RootMove& move : moves_) list.add(move.move);
  std::array<int, kMaxMoves> leads;
  rate_moves(evaluator_, position_, list, leads.data());
  counter_.count(list.size());
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    moves_[i].static_eval = leads[i];
    if (i >= kept) moves_[i].value = leads[i];
  }
  sort(kept);
}

// The table knows neither the game's history nor its move limit.
void Root::rank_by_table(const Table& table) {
  table.require_fit(position_.rules());
  const Repetitions repetitions(game_);
  for (RootMove& move : moves_) {
    const Position child = after(position_, move.pv);
    Verdict verdict = table.probe(child).before_move();
    if (game_.occurrences(child) >= 2 || verdict.plies > plies_to_limit(position_)) verdict = {};
    rank(move, verdict, verdict.result == Result::kDraw || !may_repeat(table, repetitions, child), true);
  }
}

// Its distances are upper bounds, so the mate search may still shorten them.
void Root::rank_by_proof(const MoveJudge& proof) {
  const auto is_on_the_way = [&](const Position& earlier) { return !proof(earlier).empty(); };
  const bool may_repeat = std::ranges::any_of(Repetitions(game_).positions(), is_on_the_way);
  for (const auto& [played, bounds] : proof(position_)) {
    const auto found = std::ranges::find(moves_, played, &RootMove::move);
    if (found == moves_.end()) continue;
    RootMove& move = *found;
    if (bounds.least == Result::kWin && game_.occurrences(after(position_, move.pv)) < 2) {
      rank(move, {Result::kWin, bounds.plies}, !may_repeat && bounds.plies <= plies_to_limit(position_), false);
    } else if (bounds.least == Result::kLoss) {
      // The search chooses among the moves that keep a draw, or else among those that may.
      move.rank.preference = bounds.most == Result::kLoss ? -2 : -1;
    }
  }
}

// The moves that settle the mover's result at once. With three or more players the game may go on without it.
void Root::rank_last_moves() {
  if (position_.is_calm()) return;
  for (RootMove& move : moves_) {
    const Position child = after(position_, move.pv);
    const std::optional<Result> result = result_of(child, position_.turn());
    if (result && game_.rules().players() > 1) rank(move, {*result, 1}, true, child.is_over());
  }
}

// Proved moves are not searched, so they go by their static evaluation.
void Root::sort(std::size_t kept) {
  const auto by_value = [](const RootMove& move) {
    return move.is_settled() ? move.static_eval : move.value + move.noise;
  };
  sort_best_first(std::span(moves_).first(kept), by_value);
  sort_best_first(std::span(moves_).subspan(kept), by_value);
  sort_best_first(moves_, &RootMove::rank);
}

std::span<RootMove> Root::candidates(std::size_t line) {
  const std::span<RootMove> rest = std::span(moves_).subspan(line);
  sort_best_first(rest, &RootMove::rank);
  const auto is_out = [&](const RootMove& move) { return move.rank < rest[0].rank || move.is_settled(); };
  return {rest.begin(), std::ranges::find_if(rest, is_out)};
}

bool Root::is_resolved() const {
  return std::ranges::all_of(lines(),
                             [&](const RootMove& move) { return mate_ ? move.is_settled() : move.proved.has_value(); });
}

bool Root::is_safe(RootMove& move) {
  if (!mate_ || move.proved) return true;
  mate_->limit_nodes(2 * counter_.nodes());
  if (!loses_within(move, horizon_)) return move.safe_within >= horizon_;
  settle_by_mate(move, {Result::kLoss, move.safe_within + 1});
  return false;
}

// One distance after another, so that the first to succeed is exact.
bool Root::loses_within(RootMove& move, int plies) {
  for (; move.safe_within < plies; ++move.safe_within) {
    if (mate_->wins_after(move.move, 1 - position_.turn(), move.safe_within + 1)) return true;
    if (mate_->has_run_out()) break;
  }
  return false;
}

void Root::settle_by_mate(RootMove& move, Verdict verdict) {
  rank(move, verdict, true, true);
  const Seat winner = verdict.result == Result::kWin ? position_.turn() : 1 - position_.turn();
  move.pv = mate_->line_after(move.move, winner, verdict.plies);
}

bool Root::look_for_ends(int plies, std::uint64_t node_limit) {
  if (!mate_) return false;
  mate_->limit_nodes(node_limit);
  for (; horizon_ < plies && !is_resolved(); ++horizon_) {
    std::size_t wins = 0;
    for (RootMove& move : moves_) {
      if (wins < lines_ && !move.is_settled() && mate_->wins_after(move.move, position_.turn(), horizon_ + 1))
        settle_by_mate(move, {Result::kWin, horizon_ + 1});
      if (move.is_settled() && move.rank.result >= Verdict{Result::kWin, horizon_ + 1}.merit()) ++wins;
    }
    sort(lines_);

    // A line that loses gives way only once the next is known to be safe, since that one might lose sooner.
    std::vector<RootMove*> lost;
    std::size_t safe = 0;
    auto examined = moves_.begin();
    for (; examined != moves_.end() && safe < lines_; ++examined) {
      RootMove& move = *examined;
      if (!move.proved && loses_within(move, horizon_ + 1)) lost.push_back(&move);
      if (move.proved ? move.rank.result >= 0 : move.safe_within > horizon_) ++safe;
    }
    if (mate_->has_run_out()) return false;
    if (lost.empty()) continue;
    for (RootMove* move : lost) settle_by_mate(*move, {Result::kLoss, move->safe_within + 1});
    sort(static_cast<std::size_t>(examined - moves_.begin()));
    ++horizon_;
    return true;
  }
  return false;
}

}  // namespace halma::search
