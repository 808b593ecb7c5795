/** @import { Chain, Input, Path, Position, Referee, Verdicts } from "./types.js" */
/** @import { BoardView } from "./view.js" */

/** Picking a piece and then its destination, whether by pointer or by key. The position lists the moves. */
export class Picker {
  /** @type {string | null} */
  picked = null;
  #view;
  #referee;
  /** @type {Input} */
  #input = "none";
  /** @type {Position} */
  #position = { pieces: [], turn: 0, legal: [], history: [], forced_jump: false };
  /** @type {Verdicts | null} */
  #verdicts = null;
  /** @type {{ path: Path, onward: string[] } | null} While a chain is being followed hop by hop. */
  #chain = null;

  /**
   * @param {BoardView} view
   * @param {() => Referee} referee
   */
  constructor(view, referee) {
    this.#view = view;
    this.#referee = referee;
  }

  /** @type {(position: Position, input: Input, isRedrawn: boolean) => void} */
  reset(position, input, isRedrawn) {
    // News from a review or a clock must not take a piece out of the player's hand.
    if (!isRedrawn && input === this.#input) return;
    [this.#position, this.#input] = [position, input];
    const firstHops = position.forced_jump ? this.#legal.map(({ path }) => path.slice(0, 2)) : [];
    this.#view.setArrows("forced", [...new Map(firstHops.map((hop) => [String(hop), hop])).values()]);
    this.pick(null);
  }

  /** @param {Verdicts | null} verdicts */
  setVerdicts(verdicts) {
    this.#verdicts = verdicts;
    this.#draw();
  }

  get ownPieces() {
    const { pieces, turn } = this.#position;
    if (this.#input === "free") return pieces.flat();
    return this.#legal.length ? pieces[turn] : [];
  }

  get movable() {
    return this.#input === "free" ? this.ownPieces : [...new Set(this.#legal.map(({ path }) => path[0]))];
  }

  get targets() {
    return this.#moves.flatMap(({ path }) => path.slice(-1));
  }

  /** The targets, and any landings on the way to them at which a move may not end. */
  get landings() {
    return [...this.#moves.flatMap(({ path }) => path.slice(1)), ...(this.#chain?.onward ?? [])];
  }

  get #legal() {
    return this.#input === "moves" ? this.#position.legal.filter(({ path }) => path.length) : [];
  }

  /** @returns {Chain[]} */
  get #moves() {
    const { picked } = this;
    if (!picked || this.#input !== "free") return this.#legal.filter(({ path }) => path[0] === picked);
    const empty = Object.keys(this.#view.layout.squares).filter((square) => this.seatAt(square) < 0);
    return empty.map((square) => ({ move: `${picked}-${square}`, path: [picked, square] }));
  }

  /** @param {string} square */
  seatAt(square) {
    return this.#position.pieces.findIndex((squares) => squares.includes(square));
  }

  /** @param {string | null | undefined} square */
  pathTo(square) {
    return this.#moves.find(({ path }) => path.at(-1) === square)?.path;
  }

  /** @param {string | null} square */
  pick(square) {
    this.picked = square;
    this.#hold(null);
  }

  /** @param {string | null} square */
  preview(square) {
    this.#view.setArrows("preview", this.#input === "moves" ? [this.#chain?.path ?? this.pathTo(square)] : []);
  }

  /**
   * A click or Enter on a square. A move that is not listed is still sent, because the answer says what is wrong.
   * @param {string | null} square
   */
  async choose(square, manner = {}) {
    if (!square || this.ownPieces.includes(square)) {
      this.pick(square === this.picked ? null : square);
      return false;
    }
    if (!this.picked) return false;
    const move = `${this.picked}-${square}`;
    if (this.pathTo(square)) this.pick(null);
    return this.#referee().play(move, manner);
  }

  /**
   * The same for a finger, or with Shift, which follow a chain hop by hop. Where it could go on, they wait for a second.
   * @param {string | null} square
   */
  async tap(square) {
    const [{ picked }, held] = [this, this.#chain];
    if (!picked || !square || square === held?.path.at(-1)) return this.choose(square);
    const isFirstHop = this.#moves.some(({ path }) => path[1] === square);
    const path = held?.onward.includes(square) ? [...held.path, square] : isFirstHop && [picked, square];
    if (!path) return this.choose(square);
    const onward = (await this.#referee().onward?.(path)) ?? [];
    if (picked !== this.picked) return false;
    if (!onward.length) return this.choose(square);
    this.#hold({ path, onward });
    return false;
  }

  stop() {
    return this.choose(this.#chain?.path.at(-1) ?? null);
  }

  /** @param {{ path: Path, onward: string[] } | null} chain */
  #hold(chain) {
    this.#chain = chain;
    this.#referee().offerStop?.(this.pathTo(chain?.path.at(-1))?.at(-1));
    this.preview(null);
    this.#draw();
  }

  #draw() {
    const { movable, picked } = this;
    // When a rule such as the forced jump leaves few pieces free to move, they are pointed out.
    const pointedOut = 2 * movable.length < this.ownPieces.length ? movable : [];
    this.#view.setRings("picked", picked ? [picked] : pointedOut);
    this.#view.setTargets(this.#input === "moves" ? this.#moves : [], this.#verdicts, this.#chain?.path.at(-1));
  }
}
