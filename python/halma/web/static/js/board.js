// <halma-board> as the page has it: in the page's language, and with no game of its own.

import { BoardElement } from "./board/element.js";
import { t } from "./words.js";

const MOST_ZOOM = 2.5;

const SPOKEN = {
  board: t("Board. Arrow keys move the cursor, N finds the next choice, and Enter picks it."),
  empty: (values) => t("{square}, empty", values),
  picked: (values) => t("{square} picked, {count|# move|# moves}", values),
  reached: (values) => t("{square}, reached by {path}", values),
  played: ({ seat, path }) => t("{seat} played {move}", { seat, move: path }),
  passed: (values) => t("{seat} passed", values),
};

class PageBoard extends BoardElement {
  get spoken() {
    return SPOKEN;
  }

  /** The style sheets size what stands round the board by its shape. */
  show(layout, ...rest) {
    const { style } = this.closest("main, dialog");
    style.setProperty("--shape", layout.width / layout.height);
    style.setProperty("--widest", `${MOST_ZOOM * layout.width}px`);
    super.show(layout, ...rest);
  }
}

customElements.define("halma-board", PageBoard);
