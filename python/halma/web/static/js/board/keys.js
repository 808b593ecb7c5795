/** @import { Picker } from "./picker.js" */
/** @import { BoardView } from "./view.js" */

import { keyOf } from "./dom.js";

/** @type {Record<string, number[]>} */
const HEADINGS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/**
 * A cursor that the keyboard moves over the board, and that says what it is on.
 * @type {(board: HTMLElement, view: BoardView, picker: Picker, describe: (square: string) => void) => void}
 */
export function listenToKeys(board, view, picker, describe) {
  let cursor = "";
  let column = 0; // kept while going up or down, so that the cursor does not drift over staggered rows

  /** @param {string | null | undefined} square */
  function goTo(square, keepColumn = false) {
    if (!square) return;
    cursor = square;
    if (!keepColumn) [column] = view.layout.squares[square];
    view.setRings("cursor", [square], 0.52);
    view.reveal(square);
    picker.preview(square);
    describe(square);
  }

  /** @param {number[]} heading */
  function step([dx, dy]) {
    const { squares, pitch } = view.layout;
    const [x, y] = squares[cursor];
    const ahead = Object.keys(squares).filter((square) => {
      const [across, down] = [squares[square][0] - x, squares[square][1] - y];
      return dx ? Math.abs(down) < 1 && across * dx > 1 : down * dy > 1 && down * dy < 1.1 * pitch;
    });
    goTo(view.nearest([dx ? x : column, y], ahead, Infinity), !dx);
  }

  /** @param {number} direction */
  function cycle(direction) {
    const squares = picker.picked ? picker.targets : picker.movable;
    const index = squares.indexOf(cursor);
    goTo(squares.at(index < 0 ? Math.min(direction, 0) : (index + direction) % squares.length));
  }

  /** @param {KeyboardEvent} event */
  function choose(event) {
    picker[event.shiftKey ? "tap" : "choose"](cursor);
    describe(cursor);
  }

  function settle() {
    const { squares } = view.layout;
    goTo(cursor in squares ? cursor : (picker.movable[0] ?? Object.keys(squares)[0]), cursor in squares);
  }

  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const actions = {
    enter: choose,
    " ": choose,
    n: () => cycle(1),
    p: () => cycle(-1),
    escape: () => (picker.picked ? picker.pick(null) : board.blur()),
  };

  board.addEventListener("focus", settle);
  board.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (event.ctrlKey || event.metaKey || event.altKey || !(key in HEADINGS || key in actions)) return;
    const isInDialog = event.composedPath().some((node) => node instanceof HTMLDialogElement);
    if (key === "escape" && !picker.picked && isInDialog) return; // which then closes
    event.preventDefault();
    settle();
    if (key in HEADINGS) step(HEADINGS[key]);
    else actions[key](event);
  });
}
