import { prefersStillness, svg } from "../dom.js";
import { letter } from "../words.js";
import { parsed } from "./parts.js";
import { chain, distance, flight, placed } from "./shapes.js";

// From the bottom up.
const LAYERS = [
  "ground",
  "glow",
  "trail",
  "pieces",
  "risk",
  "forced",
  "better",
  "advice",
  "preview",
  "targets",
  "lifted",
  "badge",
  "cursor",
];
const MOST_ZOOM = 2.5;
const VERDICT_SIGNS = { win: "W", draw: "D", loss: "L" };

/** Draws the board. It decides nothing. */
export class BoardView {
  layout = null;
  landed = Promise.resolve();
  #root;
  #layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name })]));
  #pieces = new Map();

  constructor(container) {
    this.#root = svg("svg", { "aria-hidden": "true" }, ...Object.values(this.#layers));
    container.append(this.#root);
  }

  setLayout(layout) {
    this.layout = layout;
    this.#root.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    this.#root.closest("main, dialog").style.setProperty("--shape", layout.width / layout.height);
    this.#root.closest("main, dialog").style.setProperty("--widest", `${MOST_ZOOM * layout.width}px`);
    for (const layer of Object.values(this.#layers)) layer.replaceChildren();
    this.#layers.ground.append(parsed(layout.ground));
  }

  /** `pieces` has each seat's squares, and `lastMove` has its `path`. */
  setPosition(pieces, lastMove) {
    this.#pieces.clear();
    pieces.forEach((squares, seat) => {
      const piece = parsed(this.layout.pieces[seat]);
      for (const square of squares) {
        const attributes = { "data-square": square, "data-seat": letter(seat) };
        this.#pieces.set(square, svg("g", attributes, piece.cloneNode(true)));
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

  /** Rings the picked piece, and marks its moves' ends with any verdicts. A chain that waits can end at `halt`. */
  setChoices(picked, moves, verdicts, halt) {
    const targets = moves.map(({ move, path }) => {
      const [x, y] = this.layout.squares[path.at(-1)];
      const hops = distance(...this.#points(path)) > 1.5 * this.layout.pitch ? path.length - 1 : 0;
      const result = verdicts?.[move]?.result;
      const isHalt = path.at(-1) === halt;
      const sign = isHalt ? "✓" : (VERDICT_SIGNS[result] ?? (hops || ""));
      return svg(
        "g",
        { class: `target ${result ?? ""}`, "data-target": path.at(-1) },
        this.#disc(path.at(-1), isHalt ? 0.45 : 0.27),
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

  /** Shows the first hop of each forced jump. */
  setForced(paths) {
    const hops = new Map(paths.map((path) => [String(path.slice(0, 2)), path.slice(0, 2)]));
    this.#fill(
      "forced",
      [...hops.values()].map((hop) => this.#chain(hop, "forced", 0)),
    );
  }

  /** Rings the pieces that have to leave home soon. */
  setRisk(squares) {
    this.#fill(
      "risk",
      squares.map((square) => this.#disc(square, 0.47)),
    );
  }

  /** Pins a mark such as ?! to a piece, or with none clears it. */
  setBadge(square, mark, kind) {
    if (!square || !mark) return this.#fill("badge", []);
    const [x, y] = this.layout.squares[square].map((value, axis) => value + (axis ? -14 : 14));
    this.#fill("badge", [svg("circle", { cx: x, cy: y, r: 11, class: kind }), svg("text", { x, y: y + 4.5 }, mark)]);
  }

  /** Shows a chain in the layer "advice", "better" or "preview", or clears that layer. */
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

  /** The pixels between neighbours. */
  get pitchOnScreen() {
    return this.layout.pitch * this.#root.getScreenCTM().a;
  }

  /** Scrolls a zoomed board until the square is in the middle. */
  reveal(square) {
    const [frame, { squares, pitch }] = [this.#root.parentNode, this.layout];
    const [x, y] = squares[square].map((value) => (value * this.pitchOnScreen) / pitch);
    frame.scrollTo(x - frame.clientWidth / 2, y - frame.clientHeight / 2);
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
