// What the engine finds. All of it is plain data.
import * as checks from "./checks.js";
import { type Core, encode } from "./core.js";
import type { Move } from "./game.js";
import type { Rules } from "./rules.js";
import * as structs from "./structs.js";

const MARKS = [null, "inaccuracy", "mistake", "blunder"] as const;

/** From the point of view of the seat to move. */
export interface Score {
  /** The moves by which it is ahead. */
  lead: number;
  /** Once proved: +N wins in N plies, and -N loses. */
  pliesToEnd: number | null;
  /** The points that it can expect against an equal, from 0 to 1. */
  expectation: number;
}

export interface Line {
  move: Move;
  score: Score;
  /** The play that the engine expects, from that move on. */
  pv: Move[];
}

export interface SearchResult extends Line {
  depth: number;
  nodes: number;
  /** Seconds. */
  time: number;
  /** As many as were asked for, the best first. */
  lines: Line[];
}

export interface ReviewedMove {
  number: number;
  seat: number;
  move: Move;
  score: Score;
  /** The move itself, if nothing was better. */
  best: Move;
  bestLine: Line;
  /** In moves. */
  loss: number;
  /** In the mover's expected points. */
  cost: number;
  mark: "inaccuracy" | "mistake" | "blunder" | null;
  /** How much the move matters, by its loss or its cost, whichever is worse. The marks begin at 1, 2 and 4. */
  severity: number;
}

export interface Review {
  moves: ReviewedMove[];
  /** The marked moves, the worst first. */
  mistakes: ReviewedMove[];
  /** By seat: the moves lost for each move played. This and the next two are null for a seat that has not moved. */
  errorRate: (number | null)[];
  /** By seat, from 0 to 100. */
  accuracy: (number | null)[];
  /** By seat: the engine level that errs as much. */
  level: (number | null)[];
}

/** @internal */
export function toScore({ lead, pliesToEnd, expectation }: structs.Value<typeof structs.score>): Score {
  return { lead: lead / 100, pliesToEnd: pliesToEnd || null, expectation };
}

function toLine(core: Core, rules: Rules, line: structs.Value<typeof structs.line>): Line {
  const pv = rules.moveTexts(core.readList(structs.i32, line.pv, line.length));
  return { move: pv[0], score: toScore(line.score), pv };
}

/** @internal */
export function toResult(core: Core, rules: Rules, result: structs.Value<typeof structs.result>): SearchResult {
  const lines = core.readList(structs.line, result.lines, result.lineCount).map((line) => toLine(core, rules, line));
  return { ...lines[0], depth: result.depth, nodes: Number(result.nodes), time: result.seconds, lines };
}

/** @internal */
export function toReviewedMove(
  core: Core,
  rules: Rules,
  one: structs.Value<typeof structs.reviewedMove>,
): ReviewedMove {
  const { move, score } = toLine(core, rules, one.played);
  const bestLine = toLine(core, rules, one.best);
  const mark = MARKS[one.mark];
  const { number, seat, cost } = one;
  const severity = core.get(structs.f64, "halma_reviewed_move_severity", encode(structs.reviewedMove, one));
  return { number, seat, move, score, best: bestLine.move, bestLine, loss: one.loss / 100, cost, mark, severity };
}

/** @internal */
export function toReview(core: Core, rules: Rules, report: structs.Value<typeof structs.report>, game: number): Review {
  const moves = core
    .readList(structs.reviewedMove, report.moves, report.moveCount)
    .map((move) => toReviewedMove(core, rules, move));
  const seats = Array.from({ length: rules.players }, (_, seat) =>
    core.get(structs.performance, "halma_report_performance", encode(structs.report, report), game, seat),
  );
  const bySeat = (name: keyof (typeof seats)[number]): (number | null)[] =>
    seats.map((seat) => (seat[name] < 0 ? null : seat[name]));
  return {
    moves,
    mistakes: moves.filter(({ mark }) => mark).sort((one, other) => other.severity - one.severity),
    errorRate: bySeat("errorRate"),
    accuracy: bySeat("accuracy"),
    level: bySeat("level"),
  };
}

/** @internal Lends the moves to `use` as a halma_report. */
export function withReport(core: Core, rules: Rules, moves: ReviewedMove[], use: (report: Uint8Array) => void): void {
  const codes: number[] = [];
  const line = (score: Score | undefined, pv: Move[] | undefined): structs.Value<typeof structs.line> => {
    const { lead, pliesToEnd, expectation } = checks.object("a score", score);
    const first = codes.length;
    for (const move of checks.array("pv", pv)) codes.push(rules.moveCode(move));
    const fields = { lead: hundredths("lead", lead), pliesToEnd: pliesToEnd ?? 0, expectation };
    return { score: fields, pv: first, length: codes.length - first };
  };
  const judged = checks.array("a review's moves", moves).map((given) => {
    const one = checks.object("a reviewed move", given);
    const lines = { played: line(one.score, [one.move]), best: line(one.bestLine?.score, one.bestLine?.pv) };
    return { ...one, ...lines, loss: hundredths("loss", one.loss), mark: MARKS.indexOf(one.mark) };
  });
  core.lend(codes, (at) => {
    for (const one of judged.flatMap(({ played, best }) => [played, best])) one.pv = at + structs.i32.size * one.pv;
    core.lend(encode(structs.array(structs.reviewedMove, judged.length), judged), (list) =>
      use(encode(structs.report, { accuracy: [], moves: list, moveCount: judged.length })),
    );
  });
}

function hundredths(name: string, moves: number): number {
  return Math.abs(moves) < 1e7 ? Math.round(100 * moves) : checks.refuse(name, "a number of moves", moves);
}
