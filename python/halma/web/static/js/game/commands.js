import { byId, onClicks } from "../dom.js";
import { preferences } from "../storage.js";
import { letter } from "../words.js";
import { commenting } from "./comments.js";
import { alternative, DESTINATIONS, goTo, undone } from "./edits.js";
import { concede, offerDraw } from "./endings.js";
import { withRandomFirst } from "./setup.js";
import { newGame, reshaped } from "./state.js";
import { promoted, variationOf, without } from "./tree.js";

/** Gives the buttons their work, and returns that of the keys. */
export function commands({ store, deleting, board, review, editor, play, hint }) {
  const toggle = (name) => () => store.change((state) => ({ [name]: !state[name] }));
  const go = (where) => () => store.change((state) => goTo(state, where(state)), { stepped: true });
  const comment = commenting(store, deleting);

  function remove() {
    const done = (before) => deleting.part(before, before.at);
    store.change((now) => now.at && reshaped(now, without(now.tree, now.at)), { done });
  }

  function undo() {
    const done = (before) => {
      const { result } = before.tree[before.at];
      if (result && !store.state.tree[before.at].result) deleting.part(before, before.at, { result });
    };
    store.change(undone, { done });
  }

  function edit() {
    const { state, view } = store;
    editor.open(view, (fen) => store.attempt(() => ({ ...newGame({ ...state, fen, byLot: false }), paused: true })));
  }

  function zoom() {
    const isZoomed = byId("zoom").ariaPressed !== "true";
    byId("zoom").ariaPressed = isZoomed;
    board.zoom(isZoomed);
  }

  function coordinates() {
    preferences.set({ coordinates: !preferences.get().coordinates });
    byId("coordinates").ariaPressed = preferences.get().coordinates;
  }
  byId("coordinates").ariaPressed = Boolean(preferences.get().coordinates);

  function again({ variant, byLot, levels, resigned, tags, ...rest }) {
    const game = newGame({
      ...rest,
      byLot,
      levels: levels.map((level, seat) => (resigned.includes(seat) ? 0 : level)),
      variant: byLot ? withRandomFirst(variant, levels.length) : variant,
    });
    const names = Object.entries(tags).filter(
      ([name]) => name === "HeadStart" || levels.some((_, seat) => name === letter(seat)),
    );
    return { ...game, tags: { ...game.tags, ...Object.fromEntries(names) } };
  }

  const actions = {
    ...Object.fromEntries(Object.entries(DESTINATIONS).map(([name, where]) => [name, go(where)])),
    undo,
    hint,
    pass: () => play("pass"),
    stop: () => board.stopChain(),
    analyse: toggle("analysing"),
    explore: toggle("exploring"),
    coach: toggle("coaching"),
    "take-back": undo,
    "play-on": () => store.change(() => ({ doubt: null })),
    flip: toggle("flipped"),
    sound: toggle("sound"),
    pause: toggle("paused"),
    zoom,
    coordinates,
    edit,
    resign: () => concede(store, () => true, "resignation"),
    draw: () => offerDraw(store).catch((error) => store.report(error)),
    again: () => store.change(again),
    review: () => review.start(),
    "ending-review": () => {
      byId("ending").hidden = true;
      review.complete();
      byId("reviewing").scrollIntoView({ block: "nearest" });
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
    r: () => {
      byId("ending").hidden = true;
      review.start();
    },
    o: actions.explore,
    x: () => review.next(),
    t: () => review.retry(),
    c: comment,
    v: actions.promote,
    delete: (event) => event.repeat || remove(),
    g: actions.resume,
    b: () => board.focus(),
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
      board.release();
      byId("ending").hidden = true;
    },
  };
}
