import * as checks from "./checks.js";
import { shared } from "./core.js";
import { ArgumentError } from "./errors.js";
import * as structs from "./structs.js";

const PASS = -1;
const MOST_REMEMBERED = 64;

type Square = structs.Value<typeof structs.square>;

interface Board {
  text: string;
  matchText: string;
  options: Readonly<Record<string, boolean | number | string>>;
  state: structs.Value<typeof structs.state>;
  squares: Square[];
  names: readonly string[];
}

const boards = new Map<string, Board>();

function presets(): { name: string; title: string; summary: string }[] {
  const core = shared();
  return core.list(structs.preset, "halma_presets").map(({ name, title, summary }) => ({
    name: core.readText(name),
    title: core.readText(title),
    summary: core.readText(summary),
  }));
}

/** The names of the presets. */
export function variants(): string[] {
  return presets().map(({ name }) => name);
}

function optionValue(text: string): boolean | number | string {
  if (text === "true" || text === "false") return text === "true";
  return /^\d+$/.test(text) ? Number(text) : text;
}

function readBoard(variant: string): Board {
  const core = shared();
  return core.holding("game", core.get(structs.i32, "halma_game_new", variant, 0), (game) => {
    const options = core
      .text("halma_game_options", game)
      .split(",")
      .map((option) => option.split("="));
    const squares = core.list(structs.square, "halma_game_squares", game);
    return {
      text: core.text("halma_game_variant", game),
      matchText: core.text("halma_game_match_variant", game),
      options: Object.freeze(
        Object.fromEntries(options.map(([name, text]) => [name, name === "camp" ? text : optionValue(text)])),
      ),
      state: core.get(structs.state, "halma_game_state", game),
      squares,
      names: Object.freeze(squares.map(({ name }) => name)),
    };
  });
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
    return this.#board.state.players;
  }

  /** The number of ranks. Both parts of `xy` are below it. */
  get size(): number {
    return this.#board.state.size;
  }

  /** Whether the board is the star of Chinese Checkers. */
  get star(): boolean {
    return this.#board.state.isStar !== 0;
  }

  /** The seats of each team, or nothing if everyone plays alone. */
  get teams(): number[][] {
    return this.#board.state.partners.flatMap((partner, seat) => (partner > seat ? [[seat, partner]] : []));
  }

  /** The value of every option, whether the preset or the text has set it. */
  get options(): Readonly<Record<string, boolean | number | string>> {
    return this.#board.options;
  }

  /** A preset's usual name, or null once options have changed it. */
  get title(): string | null {
    return presets().find(({ name }) => name === String(this))?.title ?? null;
  }

  /** One line on a preset's rules, or null once options have changed them. */
  get summary(): string | null {
    return presets().find(({ name }) => name === String(this))?.summary ?? null;
  }

  /** The names of all squares, by rank and then by file. */
  get squares(): readonly string[] {
    return this.#board.names;
  }

  /** The rules for a new game that is to find a winner: these, with win=filled where a loser could spoil them. */
  forMatch(): Rules {
    return this.#board.matchText === String(this) ? this : new Rules(this.#board.matchText);
  }

  home(seat: number): string[] {
    return this.#camp("home", seat);
  }

  goal(seat: number): string[] {
    return this.#camp("goal", seat);
  }

  /** A square's column and row, from the bottom left. On the star these are axial coordinates. */
  xy(square: string): [number, number] {
    const { x, y } = this.#board.squares[this.index(square)];
    return [x, y];
  }

  toString(): string {
    return this.#board.text;
  }

  #camp(kind: "home" | "goal", seat: number): string[] {
    const bit = 1 << this.seat(seat);
    return this.#board.squares.filter((square) => square[kind] & bit).map(({ name }) => name);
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
