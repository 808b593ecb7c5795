// What a review leaves in the tree.

import { mainLine } from "./tree.js";

export const GLYPHS = { inaccuracy: "?!", mistake: "?", blunder: "??" };
export const KINDS = Object.fromEntries(Object.entries(GLYPHS).map(([kind, glyph]) => [glyph, kind]));

/** The tree with these judgements on its main line, from the ply `first`. A mark that no review made stays. */
export function judged(tree, first, judgements, accuracy) {
  const [line, nodes] = [mainLine(tree), [...tree]];
  judgements.forEach((judgement, index) => {
    const node = nodes[line[first + index]];
    const isOwn = node.mark && node.mark !== GLYPHS[node.judgement?.mark];
    nodes[line[first + index]] = { ...node, judgement, mark: isOwn ? node.mark : GLYPHS[judgement.mark] };
  });
  const last = line[first + judgements.length - 1];
  if (accuracy) nodes[last] = { ...nodes[last], accuracy };
  return nodes;
}

export const faults = (tree) => mainLine(tree).filter((node) => tree[node].judgement?.mark);
