import { ask } from "../api.js";
import { gameAt, gameOf } from "./state.js";
import { childrenOf } from "./tree.js";

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const shapeOf = ({ variant, fen, tree }) => ({
  variant,
  fen,
  tree: tree.map(({ parent, move }) => ({ parent, move })),
});

/**
 * Asks the back end for what has changed since `old`. The view has the `rules` and their `layout`, the `position`, the
 * `steps` of the tree, and at a reviewed move the `better` move's path and the position `before` it.
 */
export async function viewOf(state, old) {
  const { tree, at } = state;
  childrenOf(tree);
  const answer = (name, call, bodyOf) =>
    old.view?.[name] && same(bodyOf(old.state), bodyOf(state)) ? old.view[name] : ask(call, bodyOf(state));
  const best = tree[at].judgement?.best !== tree[at].move && tree[at].judgement?.best;
  const [rules, layout, position, shape, before] = await Promise.all([
    answer("rules", "rules", ({ variant }) => ({ variant })),
    answer("layout", "board", ({ variant, flipped }) => ({ variant, flipped })),
    answer("position", "position", gameOf),
    answer("shape", "tree", shapeOf),
    at && best ? answer("before", "position", (one) => gameAt(one, one.tree[one.at].parent)) : null,
  ]);
  const better = before?.legal.find(({ move }) => move === best)?.path;
  return { rules, layout, position, shape, steps: shape.steps, better, before };
}
