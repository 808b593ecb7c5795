// What a review leaves in the tree.

import { ask, follow, info } from "../api.js";
import { rounded, t } from "../words.js";
import { mainLine } from "./tree.js";

export const GLYPHS = info.marks;
export const KINDS = Object.fromEntries(Object.entries(GLYPHS).map(([kind, glyph]) => [glyph, kind]));

export const MARK_NAMES = { inaccuracy: t("inaccuracy"), mistake: t("mistake"), blunder: t("blunder") };

/** The player's own mark, or else the review's. Only the first is kept as the node's `mark`. */
export const markOf = ({ mark, judgement }) => mark || GLYPHS[judgement?.mark];

/** What is wrong with a move, as a sentence. */
export function criticism(move, { mark, loss }) {
  const count = rounded(loss, loss < 0.1 ? 2 : 1);
  if (!mark) return t("{move} loses {count|# move|# moves}.", { move, count });
  const kind = { inaccuracy: t("an inaccuracy"), mistake: t("a mistake"), blunder: t("a blunder") }[mark];
  if (!count) return t("{move} is {kind}.", { move, kind });
  return t("{move} is {kind}, which loses {count|# move|# moves}.", { move, kind, count });
}

export async function judgeLastMove({ variant, fen, moves }, time, signal) {
  const before = await ask("position", { variant, fen, moves: moves.slice(0, -1) }, signal);
  const judgements = [];
  for await (const news of follow("review", { variant, fen: before.fen, moves: moves.slice(-1), time }, signal))
    judgements.push(...news.moves);
  return judgements[0];
}

// Storage is small, and a record keeps no more.
const shortened = (_, value) => (typeof value === "number" ? rounded(value, 4) : value);

/** The tree with these judgements on its main line, from the ply `first`. The last gets the `figures`, if any. */
export function judged(tree, first, judgements, figures) {
  const [line, nodes] = [mainLine(tree), [...tree]];
  judgements.forEach((judgement, index) => {
    nodes[line[first + index]] = {
      ...nodes[line[first + index]],
      judgement: JSON.parse(JSON.stringify(judgement, shortened)),
    };
  });
  const last = line[first + judgements.length - 1];
  if (figures.accuracy) nodes[last] = { ...nodes[last], ...figures };
  return nodes;
}

/** For a record: the judgements of the main line's first moves. Games that were stored earlier lack some fields. */
export function judgementsOf(tree) {
  const all = mainLine(tree).map((node) => tree[node].judgement);
  return all.slice(0, [...all, undefined].indexOf(undefined)).map((one) => ({
    ...{ line: [one.best], severity: one.loss, cost: 0, expectation: 0.5 },
    ...{ best_lead: one.lead + one.loss, best_plies_to_end: null, best_expectation: 0.5 },
    ...one,
  }));
}

/** The seat's marked moves, the worst first. A game may have been stored before judgements had a severity. */
export function mistakes(tree, steps, seat) {
  const severity = (node) => tree[node].judgement.severity ?? tree[node].judgement.loss;
  return mainLine(tree)
    .filter((node) => steps[node].seat === seat && tree[node].judgement?.mark)
    .sort((one, other) => severity(other) - severity(one));
}
