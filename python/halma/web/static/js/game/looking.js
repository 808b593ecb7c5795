import { ask } from "../api.js";
import { layoutOf } from "../board/ground.js";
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
  const { variant, flipped, tree, at, retry } = state;
  childrenOf(tree);
  const kept = (name, key, fetch) => (old.state && same(key(old.state), key(state)) ? old.view[name] : fetch());
  const best = tree[at].judgement?.best !== tree[at].move && tree[at].judgement?.best;
  const askBefore = () => ask("position", gameAt(state, tree[at].parent));
  const [rules, position, steps, before] = await Promise.all([
    kept(
      "rules",
      (one) => one.variant,
      () => ask("rules", { variant }),
    ),
    kept("position", gameOf, () => ask("position", gameOf(state))),
    kept("steps", shapeOf, async () => (await ask("tree", shapeOf(state))).steps),
    at && (best || retry) ? (kept("before", gameOf, askBefore) ?? askBefore()) : null,
  ]);
  const layout = kept(
    "layout",
    (one) => [one.variant, one.flipped],
    () => layoutOf(rules, flipped),
  );
  const better = before?.legal.find(({ move }) => move === best)?.path;
  return { rules, layout, position, steps, better, before };
}
