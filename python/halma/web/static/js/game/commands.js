import { onSubmit, openDialog } from "../dialog.js";
import { byId, onClicks } from "../dom.js";
import { notify } from "../notice.js";
import { alternative, DESTINATIONS, goTo, undone } from "./edits.js";
import { conceded, offerDraw } from "./endings.js";
import { withLot } from "./setup.js";
import { newGame } from "./state.js";
import { amended, lineTo, promoted, without } from "./tree.js";

/** Gives the buttons their work, and returns that of the keys. */
export function commands({ store, board, picker, review, editor, play, hint }) {
  const toggle = (name) => () => store.change((state) => ({ [name]: !state[name] }));
  const go = (where) => () => store.change((state) => goTo(state, where(state)), { stepped: true });
  const reshaped = (changes) => ({ ...changes, undone: false, retry: null, paused: true });

  async function remove() {
    const { id, tree, at } = store.state;
    if (!at || !(await store.change(() => reshaped(without(tree, at))))) return;
    const rest = store.state.tree;
    // Later changes would be lost if the old tree came back.
    const accept = () => store.change((now) => now.id === id && now.tree === rest && { tree, at });
    notify(`${tree[at].move} and what follows it have been deleted.`, { label: "Bring back", accept });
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

  function again({ variant, byLot, levels, ...rest }) {
    return newGame({ ...rest, byLot, levels, variant: byLot ? withLot(variant, levels.length) : variant });
  }

  const actions = {
    ...Object.fromEntries(Object.entries(DESTINATIONS).map(([name, where]) => [name, go(where)])),
    undo: () => store.change(undone),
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
    promote: () => store.change(({ tree, at }) => reshaped(promoted(tree, at))),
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
