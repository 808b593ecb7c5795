import { onSubmit, openDialog, showError } from "../dialog.js";
import { byId } from "../dom.js";
import { t } from "../words.js";
import { gameAt, gameOf } from "./state.js";
import { amended, excerpt, merged } from "./tree.js";
import { same } from "./view.js";

/** Whether less than half of the old text is left, at its start and its end. */
function isReplaced(old, text) {
  let [start, end] = [0, 0];
  while (start < old.length && old[start] === text[start]) start++;
  while (end < old.length && old.at(-1 - end) === text.at(-1 - end)) end++;
  return start + end < old.length / 2;
}

/** Gives the function that opens the dialog. Each key is kept at once, so no way of leaving it can drop the text. */
export function commenting(store, deleting) {
  const [dialog, field] = [byId("commenting"), byId("commenting-text")];
  let subject; // `{ state, old }`, as the dialog opened

  /** The node, which another tab may have renumbered or deleted since. */
  function found(now, { tree, at }, moves) {
    if (now.tree[at] && same(gameAt(now, at).moves, moves)) return { tree: now.tree, at };
    return merged(now.tree, excerpt(tree, at, {}), moves.length);
  }

  function keep() {
    const [mine, text] = [subject, field.value.trim()];
    const edit = (now) => {
      if (now.id !== mine.state.id) return null;
      const { tree, at } = found(now, mine.state, gameOf(mine.state).moves);
      return { tree: amended(tree, at, { comment: text || undefined }) };
    };
    const done = () => {
      if (!isReplaced(mine.old, text)) return;
      deleting.part(mine.state, mine.state.at, { comment: mine.old });
      mine.old = "";
    };
    return store.attempt(edit, { done });
  }

  field.addEventListener("input", () => keep().catch((error) => showError(dialog, error)));
  onSubmit(dialog, () => field.value === subject.old || keep());

  return () => {
    const { state } = store;
    const { move, comment } = state.tree[state.at];
    subject = { state, old: comment ?? "" };
    byId("commenting-title").textContent = move ? t("Comment on {move}", { move }) : t("Comment on the game");
    field.value = subject.old;
    openDialog(dialog);
  };
}
