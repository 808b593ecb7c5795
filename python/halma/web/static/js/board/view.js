import { drawing, prefersStillness, svg } from "../dom.js";
import { letter } from "../words.js";
import { chain, distance, flight, placed } from "./shapes.js";

// From the bottom up.
const LAYERS = ["ground", "glow", "trail", "pieces", "advice", "preview", "targets", "lifted", "cursor"];
const MOST_ZOOM = 2.5;
const VERDICT_SIGNS = { win: "W", draw: "D", loss: "L" };

/** Draws the board. It decides nothing. */
export class BoardView {
  layout = null;
  landed = Promise.resolve();
  #root;
  #layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name })]));
  #models = [];
  #pieces = new Map();

  constructor(container) {
    this.#root = svg("svg", { "aria-hidden": "true" }, ...Object.values(this.#layers));
    container.append(this.#root);
  }

  setLayout(layout) {
    this.layout = layout;
    this.#root.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    this.#root.closest("main").style.setProperty("--shape", layout.width / layout.height);
    this.#root.closest("main").style.setProperty("--widest", `${MOST_ZOOM * layout.width}px`);
    for (const layer of Object.values(this.#layers)) layer.replaceChildren();
    this.#layers.ground.append(drawing(layout.ground));
    this.#models = layout.pieces.map(drawing);
  }

  /** `pieces` has each seat's squares, and `lastMove` is an entry of the history. */
  setPosition(pieces, lastMove) {
    this.#pieces.clear();
    pieces.forEach((squares, seat) => {
      for (const square of squares) {
        const attributes = { "data-square": square, "data-seat": letter(seat) };
        this.#pieces.set(square, svg("g", attributes, this.#models[seat].cloneNode(true)));
      }
    });
    this.#fill("pieces", []);
    this.#fill("lifted", []);
    for (const square of this.#pieces.keys()) this.putDown(square);

    const path = lastMove?.path ?? [];
    const ends = path.length ? [path[0], path.at(-1)] : [];
    this.#fill(
      "glow",
      ends.map((square) => this.#disc(square, 0.5)),
    );
    this.#fill("trail", path.length ? [this.#chain(path, "played", 0.4)] : []);
  }

  /** Flies the piece that now stands at the end of the path there from its start. Gives the time for each leg. */
  fly(path) {
    const piece = this.#pieces.get(path.at(-1));
    if (!piece || prefersStillness()) return 90;
    const legs = path.length - 1;
    const legTime = Math.max(130, 270 - 14 * legs);
    this.#layers.lifted.append(piece);
    const motion = piece.animate(flight(this.#points(path), this.layout.pitch), legs * legTime);
    this.landed = motion.finished.then(
      () => piece.isConnected && this.putDown(path.at(-1)),
      () => {},
    );
    return legTime;
  }

  carry(square, point) {
    const piece = this.#pieces.get(square);
    if (piece.parentNode !== this.#layers.lifted) this.#layers.lifted.append(piece);
    piece.style.transform = placed(point, 1.18);
  }

  putDown(square) {
    const piece = this.#pieces.get(square);
    piece.style.transform = placed(this.layout.squares[square]);
    this.#layers.pieces.append(piece);
  }

  /** Rings the picked piece and marks where its moves end, with their verdicts if there are any. */
  setChoices(picked, moves, verdicts) {
    const targets = moves.map(({ move, path }) => {
      const [x, y] = this.layout.squares[path.at(-1)];
      const hops = distance(...this.#points(path)) > 1.5 * this.layout.pitch ? path.length - 1 : 0;
      const result = verdicts?.[move]?.result;
      const sign = VERDICT_SIGNS[result] ?? (hops || "");
      return svg(
        "g",
        { class: `target ${result ?? ""}`, "data-target": path.at(-1) },
        this.#disc(path.at(-1), 0.27),
        svg("text", { x, y: y + 4.5 }, sign),
      );
    });
    this.#fill("targets", picked ? [this.#disc(picked, 0.46, "picked"), ...targets] : []);
  }

  /** Rings the pieces that may move. */
  setMovable(squares) {
    this.#fill(
      "targets",
      squares.map((square) => this.#disc(square, 0.46, "picked")),
    );
  }

  /** Shows a chain in the layer "advice" or "preview", or clears that layer. */
  setArrow(layer, path) {
    this.#fill(layer, path?.length ? [this.#chain(path, layer, layer === "preview" ? 0.27 : 0)] : []);
  }

  setCursor(square) {
    this.#fill("cursor", [this.#disc(square, 0.52)]);
  }

  pointOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#root.getScreenCTM().inverse());
    return [x, y];
  }

  /** The nearest of the squares, if it is within `reach` pitches of the point. */
  nearest(point, squares, reach) {
    const away = (square) => distance(point, this.layout.squares[square]);
    const near = squares.filter((square) => away(square) <= reach * this.layout.pitch);
    return near.sort((one, other) => away(one) - away(other))[0] ?? null;
  }

  #points(squares) {
    return squares.map((square) => this.layout.squares[square]);
  }

  #chain(path, kind, gap) {
    return chain(this.#points(path), this.layout.pitch, kind, gap * this.layout.pitch);
  }

  #disc(square, radius, kind) {
    const [cx, cy] = this.layout.squares[square];
    return svg("circle", { cx, cy, r: radius * this.layout.pitch, class: kind });
  }

  #fill(layer, children) {
    this.#layers[layer].replaceChildren(...children);
  }
}
