#include "search/table_search.hpp"

#include <algorithm>
#include <functional>

#include "search/value.hpp"

namespace halma::search {

std::vector<JudgedMove> rank_by_table(const Table& table, const Game& game, const std::vector<Move>& allowed) {
  std::vector<JudgedMove> moves = table.judge_moves(game.position());
  if (!allowed.empty())
    std::erase_if(moves, [&](JudgedMove move) { return std::ranges::find(allowed, move.move) == allowed.end(); });
  // The table does not know the game's history, in which a third occurrence draws.
  for (JudgedMove& move : moves) {
    Position child = game.position();
    child.play(move.move);
    if (game.occurrences(child) >= 2) move.verdict = {};
  }
  std::ranges::stable_sort(moves, std::greater(), [](JudgedMove move) { return move.verdict.merit(); });
  return moves;
}

Line line_by_table(const Table& table, const Position& position, JudgedMove first) {
  Line line{{}, {first.move}};
  if (first.verdict.result == Result::kDraw) return line;
  const int sign = first.verdict.result == Result::kWin ? 1 : -1;
  line.score = {sign * kMove / 2, sign * first.verdict.plies};
  Position ahead = position;
  for (ahead.play(first.move); !ahead.is_over() && std::ssize(line.pv) < first.verdict.plies;
       ahead.play(line.pv.back()))
    line.pv.push_back(table.judge_moves(ahead).front().move);
  return line;
}

}  // namespace halma::search
