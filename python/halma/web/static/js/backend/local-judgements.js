// A reviewed move as the JSON API has it, and as the package does.

const PLIES_OF_A_LINE = 8; // as many as a record keeps

function judgementOf({ best, bestLine, mark, loss, severity, cost, score }) {
  const { lead, pliesToEnd, expectation } = bestLine.score;
  return {
    ...{ best, line: bestLine.pv.slice(0, PLIES_OF_A_LINE), mark, loss, severity, cost },
    ...{ lead: score.lead, plies_to_end: score.pliesToEnd, expectation: score.expectation },
    ...{ best_lead: lead, best_plies_to_end: pliesToEnd, best_expectation: expectation },
  };
}

export const judgementsOf = ({ moves, accuracy = null, errorRate = null, level = null }) => ({
  moves: moves.map(judgementOf),
  accuracy,
  error_rate: errorRate,
  level,
});

export function reviewedMove(move, one) {
  const score = { lead: one.lead, pliesToEnd: one.plies_to_end, expectation: one.expectation };
  const bestScore = { lead: one.best_lead, pliesToEnd: one.best_plies_to_end, expectation: one.best_expectation };
  return { move, score, bestLine: { score: bestScore, pv: one.line }, loss: one.loss, cost: one.cost, mark: one.mark };
}
