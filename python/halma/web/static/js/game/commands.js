import { onSubmit, openDialog } from "../dialog.js";
import { byId, onClicks } from "../dom.js";
import { isShowing, notify } from "../notice.js";
import { letter } from "../words.js";
import { alternative, DESTINATIONS, goTo, undone } from "./edits.js";
import { conceded, offerDraw } from "./endings.js";
import { same } from "./looking.js";
import { withLot } from "./setup.js";
import { gameAt, newGame } from "./state.js";
import { amended, endOf, lineTo, merged, promoted, variationOf, without } from "./tree.js";

const DELETED = "The move and what follows it have been deleted.";

/** Gives the buttons their work, and returns that of the keys. */
export function commands({ store, board, picker, review, editor, play, hint }) {
  const toggle = (name) => () => store.change((state) => ({ [name]: !state[name] }));
  const go = (where) => () => store.change((state) => goTo(state, where(state)), { stepped: true });
  // An engine must not answer a line that has only just become the game.
  const reshaped = (old, changes) => ({
    ...changes,
    undone: false,
    retry: null,
    paused: old.paused || !same(gameAt(old, endOf(old.tree)), gameAt({ ...old, ...changes }, endOf(changes.tree))),
  });

  let before = null; // the state before the deletions that can still be taken back
  async function remove() {
    const { state } = store;
    if (!state.at || !(await store.change((now) => now.at && reshaped(now, without(now.tree, now.at))))) return;
    before =
      before?.id === state.id && isShowing(DELETED) ? { ...before, tree: merged(before.tree, state.tree) } : state;
    const { id, tree, at } = before;
    const accept = () => store.change((now) => now.id === id && reshaped(now, { tree: merged(tree, now.tree), at }));
    notify(DELETED, { label: "Bring back", accept, lasting: true });
  }

  let commented;
  function comment() {
    const { tree, at } = store.state;
    commented = lineTo(tree, at).map((node) => tree[node].move);
    byId("commenting-title").textContent = at ? `Comment on ${tree[at].move}` : "Comment on the game";
    byId("commenting-text").value = tree[at].comment ?? "";
    openDialog(byId("commenting"));
  }
  onSubmit(byId("commenting"), () =>
    store.attempt(({ tree }) => {
      const node = commented.reduce(
        (parent, move) => tree.findIndex((one) => one.parent === parent && one.move === move),
        0,
      );
      return { tree: amended(tree, node, { comment: byId("commenting-text").value.trim() || undefined }) };
    }),
  );

  function edit() {
    const { state, view } = store;
    editor.open(view.rules, view.position, state.flipped, (fen) =>
      store.attempt(() => ({ ...newGame({ ...state, fen, byLot: false }), paused: true })),
    );
  }

  function zoom() {
    const { state, view } = store;
    byId("zoom").ariaPressed = byId("board").classList.toggle("zoomed");
    const army = view.position.pieces[view.position.turn];
    const square = picker.picked ?? army[army.length >> 1] ?? view.steps[state.at]?.path.at(-1);
    if (square) board.reveal(square);
  }

  function again({ variant, byLot, levels, tags, ...rest }) {
    const game = newGame({ ...rest, byLot, levels, variant: byLot ? withLot(variant, levels.length) : variant });
    const names = Object.entries(tags).filter(([name]) => levels.some((_, seat) => name === letter(seat)));
    return { ...game, tags: { ...game.tags, ...Object.fromEntries(names) } };
  }

  const undoLoss = ({ tree, at }) =>
    tree[at].result && !store.state.tree[at].result && "The result has been taken back.";

  const actions = {
    ...Object.fromEntries(Object.entries(DESTINATIONS).map(([name, where]) => [name, go(where)])),
    undo: () => store.change(undone, { loss: undoLoss }),
    hint,
    pass: () => play("pass"),
    stop: () => picker.stop(),
    analyse: toggle("analysing"),
    flip: toggle("flipped"),
    sound: toggle("sound"),
    pause: toggle("paused"),
    zoom,
    edit,
    resign: () => store.change((state, view) => conceded(state, view, "resignation"), { played: true }),
    draw: () => offerDraw(store).catch((error) => store.report(error)),
    again: () => store.change(again),
    review: () => review.start(),
    "ending-review": () => {
      byId("ending").hidden = true;
      review.start();
    },
    "ending-close": () => {
      byId("ending").hidden = true;
    },
    comment,
    promote: () => store.change((now) => variationOf(now.tree, now.at) && reshaped(now, promoted(now.tree, now.at))),
    delete: remove,
  };
  onClicks(actions);

  byId("typed-move").addEventListener("keydown", (event) => event.key === "Escape" && event.target.blur());
  byId("typed").addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = byId("typed-move").value.trim();
    if (text && (await play(text)) && byId("typed-move").value.trim() === text) event.target.reset();
  });

  return {
    u: actions.undo,
    h: hint,
    a: actions.analyse,
    f: actions.flip,
    r: actions["ending-review"],
    x: () => review.next(),
    t: () => review.retry(),
    c: comment,
    v: actions.promote,
    delete: remove,
    g: actions.resume,
    b: () => byId("board").focus(),
    m: () => byId("typed-move").focus(),
    home: actions.first,
    end: actions.last,
    arrowleft: actions.previous,
    arrowright: actions.next,
    arrowup: go((state) => alternative(state, -1)),
    arrowdown: go((state) => alternative(state, 1)),
    ",": actions.previous,
    ".": actions.next,
    escape: () => {
      picker.pick(null);
      byId("ending").hidden = true;
    },
  };
}
