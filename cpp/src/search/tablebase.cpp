#include "search/tablebase.hpp"

#include <algorithm>

#include "search/ending.hpp"

namespace halma::search {
namespace {

std::int64_t plies_left(const Position& position) {
  return std::int64_t{2} * position.rules().options().max_moves - position.moves_made(0) - position.moves_made(1);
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

}  // namespace

void probe_root(const Table& table, const Game& game, std::span<RootMove> moves) {
  const Position& position = game.position();
  table.require_fit(position.rules());
  const Repetitions repetitions(game);
  for (RootMove& move : moves) {
    Position child = position;
    child.play(move.pick.move);
    const Verdict verdict = table.probe(child).before_move();
    // The table knows neither the game's history nor its move limit.
    if (verdict.result == Result::kDraw || game.occurrences(child) >= 2 || verdict.plies > plies_left(position)) {
      move.proved = 0;
    } else {
      move.proved = move.value =
          verdict.result == Result::kWin ? eval::kWin - verdict.plies : verdict.plies - eval::kWin;
      move.in_doubt = may_repeat(table, repetitions, child);
    }
  }
}

bool probe_root(const MoveJudge& proof, const Game& game, std::span<RootMove> moves) {
  const auto is_on_the_way = [&](const Position& earlier) { return !proof(earlier).empty(); };
  const bool may_end_early = std::ranges::any_of(Repetitions(game).positions(), is_on_the_way);
  bool wins = false;
  for (const auto& [played, bounds] : proof(game.position())) {
    RootMove* const move = find_move(moves, played);
    if (move == nullptr) continue;
    Position child = game.position();
    child.play(played);
    if (bounds.least == Result::kWin && game.occurrences(child) < 2) {
      move->proved = move->value = eval::kWin - bounds.plies;
      move->is_upper_bound = bounds.plies > 1;
      move->in_doubt = bounds.plies > 1 && (may_end_early || bounds.plies > plies_left(game.position()));
      wins = true;
    } else {
      // The search still chooses among the moves that keep a draw, or else among those that may.
      move->manners = std::min<int>(static_cast<int>(bounds.least), 1) - (bounds.most == Result::kLoss ? 2 : 1);
    }
  }
  return wins;
}

std::vector<Move> line_by_table(const Table& table, const Position& position, const RootMove& first) {
  std::vector<Move> line{first.pick.move};
  Position ahead = position;
  for (ahead.play(line.back()); std::ssize(line) < eval::plies_to_end(first.value); ahead.play(line.back()))
    line.push_back(table.judge_moves(ahead).front().move);
  return line;
}

}  // namespace halma::search
