#include "search/report.hpp"

#include <algorithm>

#include "eval/expectation.hpp"
#include "search/ending.hpp"
#include "search/tablebase.hpp"

namespace halma::search {
namespace {

using namespace eval;

// Goes on along the race plans where the search's line stops, and ends where the game would. Returns the last position.
Position complete(const Game& game, const Evaluator& evaluator, std::vector<Move>& pv) {
  Position position = game.position();
  std::vector<std::uint64_t> keys;
  for (std::size_t ply = 0; !position.is_over() && !is_past_move_limit(position); ++ply) {
    if (ply == pv.size()) {
      const std::optional<RacePlan>& plan = evaluator.plan(position.turn());
      const std::optional<Move> next = plan ? plan->next_move(position.army(position.turn())) : std::nullopt;
      if (!next || !position.legal_moves().contains(*next)) break;
      pv.push_back(*next);
    }
    position.play(pv[ply]);
    keys.push_back(position.key());
    if (game.occurrences(position) + std::ranges::count(keys, position.key()) >= 3) break;
  }
  pv.resize(keys.size());
  return position;
}

// When the loser of a race sees the end, it spends moves on putting that off. They do not make the lead any larger.
int race_lead(const Evaluator& evaluator, const RootMove& move) {
  const int planned = move.pick.lead;
  if (!evaluator.plan(0) || !evaluator.plan(1) || (planned > 0) != (move.value > 0)) return move.value;
  return planned > 0 ? std::min(move.value, planned + kMove) : std::max(move.value, planned - kMove);
}

Line to_line(const Game& game, const Table* table, Evaluator& evaluator, const RootMove& move) {
  const Seat seat = game.position().turn();
  const int players = game.rules().players();
  Line line{{}, table != nullptr && move.is_settled() ? line_by_table(*table, game.position(), move) : move.pv};
  const Position end = complete(game, evaluator, line.pv);
  const int plies = static_cast<int>(line.pv.size());
  if (move.proved == 0) return line;
  // Alone, any line that finishes is a proof.
  if (players == 1 && end.has_won(seat)) return {{-kMove * plies, plies}, line.pv};
  if (!is_decided(move.value)) return {{evaluator.reported(race_lead(evaluator, move)), {}}, line.pv};

  const int sign = is_win(move.value) ? 1 : -1;
  const int lead =
      evaluator.reported(is_decided(move.pick.lead) ? evaluator.lead(game.position(), seat) : move.pick.lead);
  // With three or more players the rivals' moves are guesses, so only an end on this very move is certain.
  const bool proved =
      (move.is_settled() && !move.in_doubt) || (plies_to_end(move.value) == 1 && (sign < 0 || end.has_won(seat)));
  line.score.lead = proved || players == 2 ? sign * std::max(sign * lead, kMove / 2) : lead;
  if (proved && !move.is_upper_bound) line.score.plies_to_end = sign * plies_to_end(move.value);
  return line;
}

void keep_order(std::span<const RootMove> moves, std::span<Line> lines) {
  // A lead that does not come straight from the search still has to keep its order.
  for (std::size_t i = lines.size() - 1; i > 0; --i)
    if (is_win(moves[i - 1].value)) lines[i - 1].score.lead = std::max(lines[i - 1].score.lead, lines[i].score.lead);
  for (std::size_t i = 1; i < lines.size(); ++i)
    if (moves[i].value <= moves[i - 1].value)
      lines[i].score.lead = std::min(lines[i].score.lead, lines[i - 1].score.lead);
}

}  // namespace

std::vector<Line> report(const Game& game, const Table* table, Evaluator& evaluator, std::span<const RootMove> moves) {
  std::vector<Line> lines;
  for (const RootMove& move : moves) lines.push_back(to_line(game, table, evaluator, move));
  if (game.rules().players() == 2) keep_order(moves, lines);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    Score& score = lines[i].score;
    if (score.plies_to_end) {
      score.expectation = *score.plies_to_end > 0 ? 1 : 0;
    } else if (moves[i].is_upper_bound && !moves[i].in_doubt) {
      score.expectation = 1;
    } else if (moves[i].proved != 0) {
      score.expectation = expectation(evaluator, game.position(), score.lead);
    }
  }
  return lines;
}

}  // namespace halma::search
