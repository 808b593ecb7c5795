import { letter, moveCount } from "../words.js";

const HEADINGS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/** A cursor that the keyboard moves over the board, and that says what it is on. */
export function listenToKeys(board, view, picker, speak) {
  let cursor = null;
  let column = 0; // kept while going up or down, so that the cursor does not drift over staggered rows

  function describe() {
    const [seat, path] = [picker.seatAt(cursor), picker.pathTo(cursor)];
    if (path) return `${cursor}, reached by ${path.join(" ")}`;
    if (cursor === picker.picked) return `${cursor} picked, ${moveCount(picker.targets.length)}`;
    return `${cursor}, ${seat < 0 ? "empty" : letter(seat)}`;
  }

  function goTo(square, keepColumn = false) {
    if (!square) return;
    cursor = square;
    if (!keepColumn) [column] = view.layout.squares[square];
    view.setCursor(square);
    view.reveal(square);
    picker.preview(square);
    speak(describe());
  }

  function step([dx, dy]) {
    const { squares, pitch } = view.layout;
    const [x, y] = squares[cursor];
    const ahead = Object.keys(squares).filter((square) => {
      const [across, down] = [squares[square][0] - x, squares[square][1] - y];
      return dx ? Math.abs(down) < 1 && across * dx > 1 : down * dy > 1 && down * dy < 1.1 * pitch;
    });
    goTo(view.nearest([dx ? x : column, y], ahead, Infinity), !dx);
  }

  function cycle(direction) {
    const squares = picker.picked ? picker.targets : picker.movable;
    const index = squares.indexOf(cursor);
    goTo(squares.at(index < 0 ? Math.min(direction, 0) : (index + direction) % squares.length));
  }

  function choose() {
    picker.choose(cursor);
    speak(describe());
  }

  function settle() {
    const { squares } = view.layout;
    goTo(cursor in squares ? cursor : (picker.movable[0] ?? Object.keys(squares)[0]), cursor in squares);
  }

  const actions = {
    enter: choose,
    " ": choose,
    n: () => cycle(1),
    p: () => cycle(-1),
    escape: () => (picker.picked ? picker.pick(null) : board.blur()),
  };

  board.addEventListener("focus", settle);
  board.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || !(key in HEADINGS || key in actions)) return;
    if (key === "escape" && !picker.picked && board.closest("dialog")) return; // which then closes
    event.preventDefault();
    settle();
    if (key in HEADINGS) step(HEADINGS[key]);
    else actions[key]();
  });
}
