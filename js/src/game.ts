import * as checks from "./checks.js";
import { Core, encode, shared } from "./core.js";
import { ArgumentError } from "./errors.js";
import { Rules } from "./rules.js";
import * as structs from "./structs.js";

/** Its two ends, as in "c3-e5", or "pass". Where a move is taken, it may also spell out the chain. */
export type Move = string;

export interface Outcome {
  /** None in a draw. */
  winners: number[];
  /** By seat, from 1. */
  places: number[];
  reason: "goal" | "vacate" | "repetition" | "move_limit";
}

export interface PerftOptions {
  /** The size of a table that saves counting a position twice. The default is none. */
  hashMb?: number;
  /** Runs now and then. If it gives true, the count ends with a StateError. */
  shouldStop?: () => boolean;
}

/** @internal A game in the form that goes to a worker. */
export interface Moves {
  variant: string;
  fen: string | null;
  codes: number[];
}

// A game is its moves, which are plain data. Only the latest games also have a twin in the core, so nothing has to be
// freed, and a loop that never yields to the garbage collector's finalizers cannot pile them up.
const MOST_TWINS = 64;
const twins = new Map<Game, number>();
let latest: Game | undefined;

/** @internal */
export function replay(core: Core, { variant, fen, codes }: Moves): number {
  const handle = core.get(structs.i32, "halma_game_new", variant, fen ?? 0);
  for (const code of codes) core.call("halma_game_push", handle, code);
  return handle;
}

/** A game of any variant, from the start or from a FEN. Every move is checked, and a refused call changes nothing. */
export class Game {
  readonly rules: Rules;
  readonly #fen: string | null;
  #codes: number[] = [];

  constructor(variant: string | Rules = "halma", fen: string | null = null) {
    this.rules = new Rules(variant);
    this.#fen = fen === null ? null : checks.text("fen", fen);
    if (fen !== null) this.twin();
  }

  /** A game from the squares of each seat's pieces. `turn` is by default the seat that moves first. */
  static fromPieces(
    variant: string | Rules,
    pieces: readonly (readonly string[])[],
    turn?: number,
    moveNumber = 1,
  ): Game {
    const { rules, turn: first } = new Game(variant);
    const seats = rules.squares.map(() => -1);
    for (const [seat, army] of checks.instance("pieces", pieces, Array, "an array").entries()) {
      for (const square of checks.instance("an army", army, Array, "an array")) {
        if (seats[rules.index(square)] >= 0) throw new ArgumentError(`there are two pieces on ${square}`);
        seats[rules.index(square)] = seat;
      }
    }
    const core = shared();
    const board = [encode(structs.array(structs.i32, seats.length), seats), seats.length];
    const moment = [rules.seat(turn ?? first), checks.integer("moveNumber", moveNumber, 1, 2 ** 31 - 1)];
    const handle = core.get(structs.i32, "halma_game_from_pieces", String(rules), ...board, ...moment);
    return core.holding("game", handle, (game) => new Game(rules, core.text("halma_game_fen", game)));
  }

  /** The seat to move; 0 is A. */
  get turn(): number {
    return this.#state().turn;
  }

  /** From 1; it goes up once all seats have moved. */
  get moveNumber(): number {
    return this.#state().moveNumber;
  }

  /** The moves played since the first position. */
  get moves(): Move[] {
    return this.#codes.map((code) => this.rules.moveText(code));
  }

  /** By start square, then end square. A blocked player has only the pass, and a finished game none. */
  legalMoves(): Move[] {
    const codes = shared().list(structs.i32, "halma_game_legal_moves", this.twin());
    return codes.map((code) => this.rules.moveText(code));
  }

  /** The legal move that the text stands for. Otherwise it throws a MoveError that says why not. */
  parseMove(text: string): Move {
    return this.rules.moveText(this.code(text));
  }

  isLegal(move: Move): boolean {
    checks.text("a move", move);
    try {
      this.code(move);
      return true;
    } catch {
      return false;
    }
  }

  push(move: Move): void {
    const code = this.code(move);
    shared().call("halma_game_push", this.twin(), code);
    this.#codes.push(code);
  }

  /** Takes back the last move, and returns it. */
  pop(): Move {
    const code = shared().get(structs.i32, "halma_game_pop", this.twin());
    this.#codes.pop();
    return this.rules.moveText(code);
  }

  /** The start and every landing square of a shortest legal chain. A pass has none. */
  path(move: Move): string[] {
    const code = this.code(move);
    return shared()
      .list(structs.i32, "halma_game_path", this.twin(), code)
      .map((index) => this.rules.squares[index]);
  }

  /** The seat whose piece stands on the square. */
  pieceAt(square: string): number | null {
    const { piece } = this.#squares()[this.rules.index(square)];
    return piece < 0 ? null : piece;
  }

  pieces(seat: number): string[] {
    this.rules.seat(seat);
    return this.#squares().flatMap(({ name, piece }) => (piece === seat ? [name] : []));
  }

  /** The steps from each of a seat's pieces to the nearest square of its goal, added up. */
  distanceToGo(seat: number): number {
    return this.#state().distancesToGo[this.rules.seat(seat)];
  }

  /** Whether the seat has its place: it has arrived, is out, or is the last one left. */
  hasFinished(seat: number): boolean {
    return this.#state().hasFinished[this.rules.seat(seat)] !== 0;
  }

  /** Under `equal_moves`: whether the first seat has arrived, so that the next move ends the game. */
  awaitsLastReply(): boolean {
    return this.#state().awaitsLastReply !== 0;
  }

  /** Under `forced_jump`: whether that rule leaves the mover only jumps over an enemy piece. */
  isJumpForced(): boolean {
    return this.#state().isJumpForced !== 0;
  }

  /** How many moves a seat that is still playing has made, as `vacate` and `max_moves` count them. */
  movesMade(seat: number): number {
    return this.#state().movesMade[this.rules.seat(seat)];
  }

  fen(): string {
    return shared().text("halma_game_fen", this.twin());
  }

  /** The position from which `moves` were played. */
  firstFen(): string {
    return shared().text("halma_game_first_fen", this.twin());
  }

  /** A hash of the pieces and the turn, the same in every language and release. */
  key(): bigint {
    return this.#state().key;
  }

  /** Null while the game goes on. */
  outcome(): Outcome | null {
    const { winners, places, reason } = shared().get(structs.outcome, "halma_game_outcome", this.twin());
    if (!reason) return null;
    return {
      winners: structs.seatsIn(winners),
      places: places.slice(0, this.rules.players),
      reason: reason as Outcome["reason"],
    };
  }

  /** The number of move sequences of exactly this length, ignoring repetition and the move limit. */
  perft(depth: number, options: PerftOptions = {}): number {
    checks.integer("depth", depth, 0, 64);
    const { hashMb = 0, shouldStop } = checks.options("the options of perft", options, ["hashMb", "shouldStop"]);
    checks.integer("hashMb", hashMb, 0, 1024);
    const core = hashMb || checks.callback("shouldStop", shouldStop) ? new Core() : shared();
    const count = core.holding("game", replay(core, this.plain()), (game) =>
      core.listening({ shouldStop }, (callbacks) => {
        const fields = encode(structs.perftOptions, { threads: 1, hashMb, ...callbacks });
        return core.get(structs.u64, "halma_game_perft", game, depth, fields);
      }),
    );
    if (count > Number.MAX_SAFE_INTEGER) throw new ArgumentError(`the count, ${count}, is too large for a number`);
    return Number(count);
  }

  copy(): Game {
    return Game.of(this.plain());
  }

  /** The board in plain letters. */
  toString(): string {
    return shared().text("halma_game_diagram", this.twin());
  }

  #state(): structs.Value<typeof structs.state> {
    return shared().get(structs.state, "halma_game_state", this.twin());
  }

  #squares(): structs.Value<typeof structs.square>[] {
    return shared().list(structs.square, "halma_game_squares", this.twin());
  }

  /** @internal The moves have to be legal. */
  static of({ variant, fen, codes }: Moves): Game {
    const game = new Game(variant, fen);
    game.#dropTwin();
    game.#codes = codes;
    return game;
  }

  /** @internal */
  plain(): Moves {
    return { variant: String(this.rules), fen: this.#fen, codes: [...this.#codes] };
  }

  /** @internal */
  code(move: unknown): number {
    return shared().get(structs.i32, "halma_game_parse_move", this.twin(), checks.text("a move", move));
  }

  /** @internal The handle lasts until other games are used. */
  twin(): number {
    const handle = twins.get(this) ?? replay(shared(), this.plain());
    if (latest === this) return handle;
    latest = this;
    twins.delete(this);
    twins.set(this, handle);
    if (twins.size > MOST_TWINS) (twins.keys().next().value as Game).#dropTwin();
    return handle;
  }

  #dropTwin(): void {
    shared().functions.halma_game_free(twins.get(this) ?? 0);
    twins.delete(this);
    if (latest === this) latest = undefined;
  }
}
