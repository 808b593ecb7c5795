// What a review leaves in the tree.

import { mainLine } from "./tree.js";

export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
export const KINDS = Object.fromEntries(Object.entries(GLYPHS).map(([kind, glyph]) => [glyph, kind]));

/**
 * The tree with these judgements on its main line, from the ply `first`. A mark that no review made stays. The last
 * move gets the seats' `figures`, once there are any.
 */
export function judged(tree, first, judgements, figures) {
  const [line, nodes] = [mainLine(tree), [...tree]];
  judgements.forEach((judgement, index) => {
    const node = nodes[line[first + index]];
    const isOwn = node.mark && node.mark !== GLYPHS[node.judgement?.mark];
    nodes[line[first + index]] = { ...node, judgement, mark: isOwn ? node.mark : GLYPHS[judgement.mark] };
  });
  const last = line[first + judgements.length - 1];
  if (figures.accuracy) nodes[last] = { ...nodes[last], ...figures };
  return nodes;
}

/** The seat's marked moves, the worst first. A game may have been stored before judgements had a severity. */
export function faults(tree, steps, seat) {
  const severity = (node) => tree[node].judgement.severity ?? tree[node].judgement.loss;
  return mainLine(tree)
    .filter((node) => steps[node].seat === seat && tree[node].judgement?.mark)
    .sort((one, other) => severity(other) - severity(one));
}
