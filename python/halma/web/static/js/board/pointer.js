import { distance } from "./shapes.js";

const FINGER = 30; // pixels by which a tap may miss

/** Clicking and dragging, by mouse, pen or finger. */
export function listenToPointer(board, view, picker) {
  let press = null;

  // A miss by a little counts as the square that the player could have meant, which matters on a phone.
  function squareAt(event) {
    const point = view.pointOf(event);
    const exact = view.nearest(point, Object.keys(view.layout.squares), 0.72);
    const ends = [...picker.targets, ...picker.landings];
    const reach = Math.max(0.8, event.pointerType === "touch" ? FINGER / view.pitchOnScreen : 0);
    return view.nearest(point, [...ends, ...picker.ownPieces], reach) ?? exact;
  }

  const isDragging = () => press?.dragged && picker.picked === press.square;

  board.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    const point = view.pointOf(event);
    const square = squareAt(event);
    const onPiece = picker.ownPieces.includes(square);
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
    if (isDragging()) view.carry(press.square, point);
    picker.preview(square);
    board.dataset.over = picker.ownPieces.includes(square) ? "piece" : picker.pathTo(square) ? "target" : "";
  });

  board.addEventListener("pointerup", async (event) => {
    if (!press || !event.isPrimary) return;
    const square = squareAt(event);
    const [{ square: start, onPiece, wasPicked }, dropped] = [press, isDragging()];
    press = null;
    if (!dropped) {
      if (square === start && (wasPicked || !onPiece)) picker[event.pointerType === "mouse" ? "choose" : "tap"](square);
    } else if (picker.pathTo(square)) {
      view.carry(start, view.layout.squares[square]);
      if (!(await picker.choose(square, { dropped })) && picker.ownPieces.includes(start)) view.putDown(start);
    } else {
      view.putDown(start);
      if (square && picker.seatAt(square) < 0) picker.choose(square);
    }
  });

  board.addEventListener("pointercancel", () => {
    if (isDragging()) view.putDown(press.square);
    press = null;
  });

  board.addEventListener("pointerleave", () => picker.preview(null));

  // A finger on a piece drags it; anywhere else it scrolls the page.
  board.addEventListener("touchstart", (event) => press?.onPiece && event.preventDefault(), { passive: false });

  // A click does not take the focus, so that the arrow keys go on stepping through the game.
  board.addEventListener("mousedown", (event) => {
    event.preventDefault();
    document.activeElement?.blur();
  });
}
