// What the engine finds, in the structs of the C API.
#pragma once

#include <deque>
#include <vector>

#include "boundary.hpp"
#include "halma/book.hpp"
#include "halma/review.hpp"

struct halma_book : halma::Book {};  // NOLINT(readability-identifier-naming)

namespace halma::c {

inline halma_score convert(const Score& score) {
  return {score.expectation, score.lead, score.plies_to_end.value_or(0)};
}

inline halma_performance performance_in(const halma_report& report, const Rules& rules, Seat seat) {
  std::vector<ReviewedMove> moves;
  for (const halma_reviewed_move& move : given_list(report.moves, report.move_count, "moves"))
    moves.push_back({move.seat, move.move_number, {}, {{move.best.score.lead, {}}, {}}, {move.loss}});
  const auto [error_rate, accuracy, level] = performance(rules, moves, seat).value_or(Performance{-1, -1, HALMA_NONE});
  return {error_rate, accuracy, level};
}

// Holds what a result or a report points to.
class ResultStorage {
 public:
  halma_result keep(const Game& game, const SearchResult& result) {
    for (const Line& line : result.lines) lines_.push_back(keep(game, line));
    return {result.nodes, result.seconds, encode(game, result.move()), result.depth, lines_.data(), lines_.size()};
  }

  const halma_reviewed_move& keep(const Game& game, const ReviewedMove& move) {
    const auto& [loss, cost, mark] = move.judgement;
    reviewed_.push_back({keep(game, move.played), keep(game, move.best), cost, loss,
                         mark ? HALMA_INACCURACY + static_cast<int>(*mark) : static_cast<int>(HALMA_UNMARKED),
                         move.seat, move.move_number});
    return reviewed_.back();
  }

  halma_report report(const Rules& rules) const {
    halma_report report{{}, reviewed_.data(), reviewed_.size()};
    for (Seat seat = 0; seat < kMaxSeats; ++seat) report.accuracy[seat] = performance_in(report, rules, seat).accuracy;
    return report;
  }

 private:
  halma_line keep(const Game& game, const Line& line) {
    std::vector<halma_move>& pv = pvs_.emplace_back();
    for (const Move move : line.pv) pv.push_back(encode(game, move));
    return {convert(line.score), pv.data(), pv.size()};
  }

  std::deque<std::vector<halma_move>> pvs_;
  std::vector<halma_line> lines_;
  std::vector<halma_reviewed_move> reviewed_;
};

}  // namespace halma::c
