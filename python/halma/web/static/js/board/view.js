/** @import { Chain, Layout, Path, Played, Point, Position, Verdicts } from "./types.js" */

import { parsed, prefersStillness, svg } from "./dom.js";
import { chain, distance, flight, placed } from "./shapes.js";
import { letter } from "./words.js";

// From the bottom up.
const LAYERS =
  "ground glow trail pieces risk forced straight better advice preview picked targets lifted badge cursor".split(" ");
const VERDICT_SIGNS = { win: "W", draw: "D", loss: "L" };

/** The last move, or with more than two players each one's. @param {Position} position */
function lastMoves({ history, pieces }) {
  const round = history.slice(pieces.length > 2 ? -pieces.length : -1);
  return [...new Map(round.map((move) => [move.seat, move])).values()].filter(({ path }) => path.length);
}

/** Draws the board. It decides nothing. */
export class BoardView {
  /** @type {Layout} */
  layout = { width: 0, height: 0, pitch: 1, squares: {}, arches: {}, ground: "", pieces: [] };
  /** @type {Promise<unknown>} */
  landed = Promise.resolve();
  #frame;
  #layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name })]));
  #root = /** @type {SVGSVGElement} */ (svg("svg", { "aria-hidden": "true" }, ...Object.values(this.#layers)));
  /** @type {Record<string, SVGElement>} By square. */
  #pieces = {};

  /** @param {HTMLElement} frame */
  constructor(frame) {
    this.#frame = frame;
    frame.append(this.#root);
  }

  /** @param {Layout} layout */
  setLayout(layout) {
    this.layout = layout;
    this.#root.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    for (const layer of LAYERS) this.#fill(layer, []);
    this.#fill("ground", [parsed(layout.ground)]);
  }

  /** @param {Position} position */
  setPosition(position) {
    this.#pieces = {};
    position.pieces.forEach((squares, seat) => {
      const piece = parsed(this.layout.pieces[seat]);
      for (const square of squares) {
        const attributes = { class: `piece seat-${seat}`, "data-square": square, "data-seat": letter(seat) };
        this.#pieces[square] = svg("g", attributes, piece.cloneNode(true));
      }
    });
    this.#fill("pieces", []);
    this.#fill("lifted", []);
    for (const square of Object.keys(this.#pieces)) this.putDown(square);

    const path = position.history.at(-1)?.path ?? [];
    this.setRings("glow", [...path.slice(0, 1), ...path.slice(-1)], 0.5);
    /** @param {Played} move */
    const trail = ({ path, seat }) => this.#chain(path, `played seat-${seat}`, 0.4);
    this.#fill("trail", lastMoves(position).map(trail));
  }

  /** Flies the piece at the end of the path there from its start. Gives the time for each leg. @param {Path} path */
  fly(path) {
    const legs = path.length - 1;
    const piece = this.#pieces[path[legs]];
    if (!piece || prefersStillness()) return 90;
    const legTime = Math.max(130, 270 - 14 * legs);
    this.#layers.lifted.append(piece);
    const motion = piece.animate(flight(this.#points(path), this.layout.arches), legs * legTime);
    this.landed = motion.finished.then(
      () => piece.parentNode && this.putDown(path[legs]),
      () => {},
    );
    return legTime;
  }

  /** @type {(square: string, point: Point) => void} */
  carry(square, point) {
    const piece = this.#pieces[square];
    if (piece.parentNode !== this.#layers.lifted) this.#layers.lifted.append(piece);
    piece.style.transform = placed(point, 1.18);
  }

  /** @param {string} square */
  putDown(square) {
    this.#pieces[square].style.transform = placed(this.layout.squares[square]);
    this.#layers.pieces.append(this.#pieces[square]);
  }

  /**
   * Marks the moves' ends with their hops, or with any verdicts. A chain that waits can end at `halt`.
   * @type {(moves: Chain[], verdicts: Verdicts | null, halt?: string) => void}
   */
  setTargets(moves, verdicts, halt) {
    const targets = moves.map(({ move, path }) => {
      const [[start, landing], end] = [this.#points(path), path[path.length - 1]];
      const [x, y] = this.layout.squares[end];
      const hops = distance(start, landing) > 1.5 * this.layout.pitch ? String(path.length - 1) : "";
      const result = verdicts?.[move]?.result;
      return svg(
        "g",
        { class: `target ${result ?? ""}`, "data-target": end },
        this.#disc(end, end === halt ? 0.45 : 0.27),
        svg("text", { x, y: y + 4.5 }, end === halt ? "✓" : result ? VERDICT_SIGNS[result] : hops),
      );
    });
    this.#fill("targets", targets);
  }

  /** @type {(layer: string, squares: string[], radius?: number) => void} */
  setRings(layer, squares, radius = 0.46) {
    const rings = squares.map((square) => this.#disc(square, radius));
    this.#fill(layer, rings);
  }

  /** @type {(square?: string, mark?: string, kind?: string) => void} */
  setBadge(square, mark, kind) {
    if (!square || !mark) return this.#fill("badge", []);
    const [x, y] = this.layout.squares[square].map((value, axis) => value + (axis ? -14 : 14));
    this.#fill("badge", [svg("circle", { cx: x, cy: y, r: 11, class: kind }), svg("text", { x, y: y + 4.5 }, mark)]);
  }

  /** A path of one square is a ring. @type {(layer: string, paths: (Path | undefined)[], colours?: string[]) => void} */
  setArrows(layer, paths, colours = []) {
    const arrows = paths.flatMap((path, index) => {
      if (!path?.length) return [];
      const arrow =
        path.length > 1 ? this.#chain(path, layer, layer === "preview" ? 0.27 : 0) : this.#disc(path[0], 0.46);
      arrow.style.color = colours[index] ?? "";
      return [arrow];
    });
    this.#fill(layer, arrows);
  }

  /** @param {MouseEvent} event */
  pointOf({ clientX, clientY }) {
    const { x, y } = this.#root.getBoundingClientRect();
    return [clientX - x, clientY - y].map((pixels) => pixels / this.#scale);
  }

  /** The pixels between neighbours. */
  get pitchOnScreen() {
    return this.layout.pitch * this.#scale;
  }

  /** Scrolls a zoomed board until the square is in the middle. @param {string} square */
  reveal(square) {
    const [x, y] = this.layout.squares[square].map((value) => value * this.#scale);
    this.#frame.scrollTo(x - this.#frame.clientWidth / 2, y - this.#frame.clientHeight / 2);
  }

  /**
   * The nearest of the squares, if it is within `reach` pitches of the point.
   * @type {(point: Point, squares: string[], reach: number) => string | null}
   */
  nearest(point, squares, reach) {
    /** @param {string} square */
    const away = (square) => distance(point, this.layout.squares[square]);
    const near = squares.filter((square) => away(square) <= reach * this.layout.pitch);
    return near.sort((one, other) => away(one) - away(other))[0] ?? null;
  }

  get #scale() {
    return this.#root.getBoundingClientRect().width / this.layout.width;
  }

  /** @param {string[]} squares */
  #points(squares) {
    return squares.map((square) => this.layout.squares[square]);
  }

  /** @type {(path: Path, kind: string, gap: number) => SVGElement} */
  #chain(path, kind, gap) {
    const layout = kind === "straight" ? { ...this.layout, arches: {} } : this.layout;
    return chain(this.#points(path), layout, kind, gap * layout.pitch);
  }

  /** @type {(square: string, radius: number) => SVGElement} */
  #disc(square, radius) {
    const [cx, cy] = this.layout.squares[square];
    return svg("circle", { cx, cy, r: radius * this.layout.pitch });
  }

  /** @type {(layer: string, children: Element[]) => void} */
  #fill(layer, children) {
    this.#layers[layer].replaceChildren(...children);
  }
}
