import * as checks from "./checks.js";
import { shared } from "./core.js";
import { ArgumentError } from "./errors.js";
import { type Hidden, hide } from "./hidden.js";
import * as structs from "./structs.js";
import { Tables } from "./tables.js";

let presets: string[] | undefined;

/** The names of the presets. */
export function variants(): string[] {
  presets ??= shared()
    .json<{ variants: { name: string }[] }>("halma_describe")
    .variants.map(({ name }) => name);
  return [...presets];
}

/**
 * A checked variant: a preset, optionally followed by options, as in "halma,vacate=40". Seat 0 is A. A square's index
 * is its place in `squares`.
 */
export class Rules {
  /** @internal */
  readonly tables: Hidden<Tables>;

  constructor(variant: string | Rules = "halma") {
    this.tables = variant instanceof Rules ? variant.tables : hide(Tables.of(checks.text("variant", variant)));
  }

  get players(): number {
    return this.tables().description.players;
  }

  /** The first part of `xy` is below it. */
  get width(): number {
    return this.tables().description.width;
  }

  /** The number of ranks. */
  get height(): number {
    return this.tables().description.height;
  }

  /** The longer of `width` and `height`. */
  get size(): number {
    return Math.max(this.width, this.height);
  }

  /** Whether the board is the star of Chinese Checkers. */
  get star(): boolean {
    return this.tables().description.star;
  }

  /** The seats of each team, or nothing if everyone plays alone. */
  get teams(): number[][] {
    return this.tables().description.partners.flatMap((partner, seat) => (partner > seat ? [[seat, partner]] : []));
  }

  /** The value of every option, whether the preset or the text has set it. */
  get options(): Readonly<Record<string, boolean | number | string>> {
    return this.tables().description.options;
  }

  /** A preset's usual name, or null once options have changed it. */
  get title(): string | null {
    return this.tables().description.title;
  }

  /** One line on a preset's rules, or null once options have changed them. */
  get summary(): string | null {
    return this.tables().description.summary;
  }

  /** The names of all squares, by rank and then by file. */
  get squares(): readonly string[] {
    return this.tables().names;
  }

  /** The rules for a new game that is to find a winner: these, with win=filled where a loser could spoil them. */
  forMatch(): Rules {
    return this.tables().description.for_match === String(this) ? this : new Rules(this.tables().description.for_match);
  }

  home(seat: number): string[] {
    return [...this.tables().description.homes[this.seat(seat)]];
  }

  goal(seat: number): string[] {
    return [...this.tables().description.goals[this.seat(seat)]];
  }

  /** A square's column and row, from the bottom left. On the star these are axial coordinates. */
  xy(square: string): [number, number] {
    return [...this.tables().description.squares[this.squares[this.index(square)]]];
  }

  /** A square's place in `squares`. */
  index(square: string): number {
    const { indices } = this.tables();
    const index = indices.get(square) ?? indices.get(checks.text("square", square).trim().toLowerCase());
    if (index === undefined) throw new ArgumentError(`this board has no square ${JSON.stringify(square.slice(0, 40))}`);
    return index;
  }

  /** The index of a move's first square, or null for the pass. The move need not be legal. */
  startIndex(move: string): number | null {
    const code = this.moveCode(move);
    return code < 0 ? null : code >> 8;
  }

  /** The same for its last square. */
  endIndex(move: string): number | null {
    const code = this.moveCode(move);
    return code < 0 ? null : code & 255;
  }

  /** By index: where to draw the square, with y upward. Squares that are side by side are 1 apart. */
  get centres(): readonly (readonly [x: number, y: number])[] {
    return this.tables().remembered("centres", (game) => shared().list(structs.point, "halma_game_centres", game));
  }

  /** By index: the neighbour's index in each of the board's directions, anticlockwise from the right, or -1. */
  get neighbours(): readonly (readonly number[])[] {
    return this.tables().remembered("neighbours", (game) => {
      const all = shared().list(structs.i32, "halma_game_neighbours", game);
      const directions = all.length / this.squares.length;
      return this.squares.map((_, index) => all.slice(index * directions, (index + 1) * directions));
    });
  }

  /** By index: the index of the square's mirror image. If the variant has no symmetry, that is the square itself. */
  get mirrorSquares(): readonly number[] {
    return this.tables().remembered("mirror", (game) => shared().list(structs.i32, "halma_game_mirror_squares", game));
  }

  /** By index: the steps from the square to the nearest square of the seat's goal. */
  stepsToGoal(seat: number): readonly number[] {
    return this.tables().remembered(`steps ${this.seat(seat)}`, (game) =>
      shared().list(structs.i32, "halma_game_steps_to_goal", game, seat),
    );
  }

  toString(): string {
    return this.tables().description.variant;
  }

  toJSON(): string {
    return String(this);
  }

  /** @internal */
  seat(seat: unknown): number {
    return checks.integer("seat", seat, 0, this.players - 1);
  }

  /** @internal Of a move's two ends. */
  moveCode(move: unknown): number {
    const text = checks.text("a move", move);
    const plain = this.tables().plainCode(text);
    if (plain !== undefined) return plain;
    const squares = text.split("-");
    if (squares.length < 2) throw new ArgumentError("a move is its start and end squares, as in c3-e5");
    return 256 * this.index(squares[0]) + this.index(squares[squares.length - 1]);
  }

  /** @internal */
  moveTexts(codes: number[]): string[] {
    const tables = this.tables();
    return codes.map((code) => tables.moveText(code));
  }
}
