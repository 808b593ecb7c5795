import * as checks from "./checks.js";
import { shared } from "./core.js";
import { ArgumentError } from "./errors.js";
import * as structs from "./structs.js";

const PASS = -1;
const MOST_REMEMBERED = 64;

interface Description {
  variant: string;
  for_match: string;
  title: string | null;
  summary: string | null;
  players: number;
  partners: number[];
  width: number;
  height: number;
  star: boolean;
  options: Readonly<Record<string, boolean | number | string>>;
  squares: Record<string, [number, number]>;
  homes: string[][];
  goals: string[][];
}

type Board = Description & { names: readonly string[] };

const boards = new Map<string, Board>();

/** The names of the presets. */
export function variants(): string[] {
  return shared()
    .json<{ variants: { name: string }[] }>("halma_describe")
    .variants.map(({ name }) => name);
}

/** @internal */
export function describeRules(variant: string): Description {
  const core = shared();
  const game = core.get(structs.i32, "halma_game_new", variant, 0);
  return core.holding("game", game, () => core.json("halma_game_describe_rules", game));
}

function readBoard(variant: string): Board {
  const board = describeRules(variant);
  return { ...board, options: Object.freeze(board.options), names: Object.freeze(Object.keys(board.squares)) };
}

/** A checked variant: a preset, optionally followed by options, as in "halma,vacate=40". Seat 0 is A. */
export class Rules {
  readonly #board: Board;

  constructor(variant: string | Rules = "halma") {
    if (variant instanceof Rules) {
      this.#board = variant.#board;
      return;
    }
    const text = checks.text("variant", variant);
    this.#board = boards.get(text) ?? readBoard(text);
    if (boards.size >= MOST_REMEMBERED) boards.clear();
    boards.set(text, this.#board);
  }

  get players(): number {
    return this.#board.players;
  }

  /** The first part of `xy` is below it. */
  get width(): number {
    return this.#board.width;
  }

  /** The number of ranks. */
  get height(): number {
    return this.#board.height;
  }

  /** The longer of `width` and `height`. */
  get size(): number {
    return Math.max(this.width, this.height);
  }

  /** Whether the board is the star of Chinese Checkers. */
  get star(): boolean {
    return this.#board.star;
  }

  /** The seats of each team, or nothing if everyone plays alone. */
  get teams(): number[][] {
    return this.#board.partners.flatMap((partner, seat) => (partner > seat ? [[seat, partner]] : []));
  }

  /** The value of every option, whether the preset or the text has set it. */
  get options(): Readonly<Record<string, boolean | number | string>> {
    return this.#board.options;
  }

  /** A preset's usual name, or null once options have changed it. */
  get title(): string | null {
    return this.#board.title;
  }

  /** One line on a preset's rules, or null once options have changed them. */
  get summary(): string | null {
    return this.#board.summary;
  }

  /** The names of all squares, by rank and then by file. */
  get squares(): readonly string[] {
    return this.#board.names;
  }

  /** The rules for a new game that is to find a winner: these, with win=filled where a loser could spoil them. */
  forMatch(): Rules {
    return this.#board.for_match === String(this) ? this : new Rules(this.#board.for_match);
  }

  home(seat: number): string[] {
    return [...this.#board.homes[this.seat(seat)]];
  }

  goal(seat: number): string[] {
    return [...this.#board.goals[this.seat(seat)]];
  }

  /** A square's column and row, from the bottom left. On the star these are axial coordinates. */
  xy(square: string): [number, number] {
    return [...this.#board.squares[this.squares[this.index(square)]]];
  }

  toString(): string {
    return this.#board.variant;
  }

  /** @internal */
  seat(seat: unknown): number {
    return checks.integer("seat", seat, 0, this.players - 1);
  }

  /** @internal */
  index(square: unknown): number {
    const name = checks.text("square", square);
    const index = this.squares.indexOf(name.trim().toLowerCase());
    if (index < 0) throw new ArgumentError(`this board has no square ${JSON.stringify(name.slice(0, 40))}`);
    return index;
  }

  /** @internal Of a move's two ends. */
  moveCode(move: unknown): number {
    const [start, end] = checks.text("a move", move).split("-");
    return move === "pass" ? PASS : 256 * this.index(start) + this.index(end);
  }

  /** @internal */
  moveText(code: number): string {
    return code === PASS ? "pass" : `${this.squares[code >> 8]}-${this.squares[code & 255]}`;
  }
}
