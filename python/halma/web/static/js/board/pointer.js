/** @import { Picker } from "./picker.js" */
/** @import { Point } from "./types.js" */
/** @import { BoardView } from "./view.js" */

import { distance } from "./shapes.js";

const FINGER = 30; // pixels by which a tap may miss

/**
 * Clicking and dragging, by mouse, pen or finger.
 * @type {(board: HTMLElement, view: BoardView, picker: Picker) => void}
 */
export function listenToPointer(board, view, picker) {
  /** @type {{ point: Point, square: string | null, onPiece: boolean, wasPicked: boolean, dragged: boolean } | null} */
  let press = null;

  /** A near miss counts as the square that was meant, which matters on a phone. @param {PointerEvent} event */
  function squareAt(event) {
    const point = view.pointOf(event);
    const exact = view.nearest(point, Object.keys(view.layout.squares), 0.72);
    const reach = Math.max(0.8, event.pointerType === "touch" ? FINGER / view.pitchOnScreen : 0);
    return view.nearest(point, [...picker.landings, ...picker.ownPieces], reach) ?? exact;
  }

  /** The square of the piece that is being dragged. */
  const carried = () => (press?.dragged && picker.picked === press.square ? press.square : null);
  /** @param {string | null} square */
  const isOwn = (square) => square !== null && picker.ownPieces.includes(square);

  board.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const point = view.pointOf(event);
    const square = squareAt(event);
    const onPiece = isOwn(square);
    press = { point, square, onPiece, wasPicked: picker.picked === square, dragged: false };
    if (!onPiece) return;
    picker.pick(square);
    board.setPointerCapture(event.pointerId);
  });

  board.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const point = view.pointOf(event);
    const square = squareAt(event);
    if (press?.onPiece && distance(point, press.point) > 0.45 * view.layout.pitch) press.dragged = true;
    const piece = carried();
    if (piece) view.carry(piece, point);
    picker.preview(square);
    board.dataset.over = isOwn(square) ? "piece" : picker.pathTo(square) ? "target" : "";
  });

  board.addEventListener("pointerup", async (event) => {
    if (!press || !event.isPrimary) return;
    const square = squareAt(event);
    const [{ square: start, onPiece, wasPicked }, piece] = [press, carried()];
    press = null;
    if (!piece) {
      const isHopByHop = event.pointerType !== "mouse" || event.shiftKey;
      if (square === start && (wasPicked || !onPiece)) picker[isHopByHop ? "tap" : "choose"](square);
    } else if (square && picker.pathTo(square)) {
      view.carry(piece, view.layout.squares[square]);
      if (!(await picker.choose(square, { dropped: true })) && isOwn(piece)) view.putDown(piece);
    } else {
      view.putDown(piece);
      if (square && picker.seatAt(square) < 0) picker.choose(square);
    }
  });

  board.addEventListener("pointercancel", () => {
    const piece = carried();
    if (piece) view.putDown(piece);
    press = null;
  });

  board.addEventListener("pointerleave", () => picker.preview(null));

  // A finger on a piece drags it; anywhere else it scrolls the page.
  board.addEventListener("touchstart", (event) => press?.onPiece && event.preventDefault(), { passive: false });

  // A click does not take the focus, so that the arrow keys go on stepping through the game.
  board.addEventListener("mousedown", (event) => {
    event.preventDefault();
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  });
}
