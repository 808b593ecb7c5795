import * as checks from "./checks.js";
import { Core, encode, shared } from "./core.js";
import { ArgumentError, FileError } from "./errors.js";
import { type Hidden, hide } from "./hidden.js";
import { Rules } from "./rules.js";
import * as structs from "./structs.js";
import { codesOf, firstPly, type Moves, nextPly, type Ply, popped, pushed, twinAt } from "./twins.js";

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

export interface PlayoutOptions extends Pick<PerftOptions, "shouldStop"> {
  /** Makes the result repeatable. */
  seed?: number;
}

/** A game as plain data. */
export interface GameJSON {
  /** The version of this form. */
  format: 1;
  variant: string;
  /** The first position, or null for the variant's start. */
  fen: string | null;
  moves: Move[];
}

type State = structs.Value<typeof structs.state>;

const FORMAT = 1;
const stateFields: { [Name in keyof State]?: structs.Readable<State[Name]> } = {};

function stateOf<Name extends keyof State>(game: Game, name: Name): State[Name] {
  const field = stateFields[name] ?? structs.state.only(name);
  stateFields[name] = field as never;
  return shared().get(field, "halma_game_state", game.twin());
}

function movesOf(game: Game, name: string, ...args: number[]): Move[] {
  return game.rules.moveTexts(shared().list(structs.i32, name, game.twin(), ...args));
}

function squaresOf(game: Game, name: string, ...args: (number | number[])[]): string[] {
  const { squares } = game.rules;
  return shared()
    .list(structs.i32, name, game.twin(), ...args)
    .map((index) => squares[index]);
}

// A callback may use other games, which must not disturb the twin of a running call. A table's memory has to go back.
function coreFor(shouldStop: unknown, hashMb = 0): Core {
  return checks.callback("shouldStop", shouldStop) || hashMb ? new Core() : shared();
}

/** A game of any variant, from the start or from a FEN. Every move is checked, and a refused call changes nothing. */
export class Game {
  readonly rules: Rules;
  /** @internal Each move replaces it, which is how a reactive proxy learns of the change. */
  ply: Hidden<Ply>;

  constructor(variant: string | Rules = "halma", fen: string | null = null) {
    this.rules = new Rules(variant);
    this.ply = hide(firstPly({ variant: this.rules.toString(), fen: fen === null ? null : checks.text("fen", fen) }));
    if (fen !== null) this.twin();
  }

  /** A game from the squares of each seat's pieces. `turn` is by default the seat that moves first. */
  static fromPieces(
    variant: string | Rules,
    pieces: readonly (readonly string[])[],
    turn?: number,
    moveNumber = 1,
  ): Game {
    const rules = new Rules(variant);
    const seats = new Array<number>(rules.squares.length).fill(-1);
    for (const [seat, army] of checks.array("pieces", pieces).entries()) {
      for (const square of checks.array("an army", army)) {
        const index = rules.index(square);
        if (seats[index] >= 0) throw new ArgumentError(`there are two pieces on ${square}`);
        seats[index] = rules.seat(seat);
      }
    }
    return Game.fromArray(rules, seats, turn, moveNumber);
  }

  /** The inverse of `toArray`. */
  static fromArray(variant: string | Rules, array: ArrayLike<number>, turn?: number, moveNumber = 1): Game {
    const rules = new Rules(variant);
    const { squares, players, options } = rules;
    if (array?.length !== squares.length) throw new ArgumentError(`the array has to have ${squares.length} entries`);
    const seats = new Array<number>(squares.length);
    for (let index = 0; index < seats.length; index++)
      seats[index] = checks.integer("an entry", array[index], -1, players - 1);
    const seat = rules.seat(turn ?? "ABCDEF".indexOf(String(options.first)));
    checks.integer("moveNumber", moveNumber, 1, 2 ** 31 - 1);
    const [core, text] = [shared(), rules.toString()];
    const handle = core.get(structs.i32, "halma_game_from_pieces", text, seats, seats.length, seat, moveNumber);
    return Game.of({
      variant: text,
      fen: core.holding("game", handle, () => core.text("halma_game_fen", handle)),
      codes: [],
    });
  }

  /** The inverse of `toJSON`. It checks every move. */
  static fromJSON(data: GameJSON): Game {
    const { format = FORMAT, variant, fen, moves } = checks.object("a game", data);
    if (format !== FORMAT) throw new FileError("this game is in a newer format: update halma to read it");
    const game = new Game(checks.text("variant", variant), fen);
    for (const move of checks.array("moves", moves)) game.push(move);
    return game;
  }

  /** The seat to move; 0 is A. */
  get turn(): number {
    return stateOf(this, "turn");
  }

  /** From 1; it goes up once all seats have moved. */
  get moveNumber(): number {
    return stateOf(this, "moveNumber");
  }

  /** The moves played since the first position. */
  get moves(): Move[] {
    return this.rules.moveTexts(codesOf(this.ply()));
  }

  /** By start square, then end square. A blocked player has only the pass, and a finished game none. */
  legalMoves(): Move[] {
    return movesOf(this, "halma_game_legal_moves");
  }

  /** The legal moves of the piece on this square. None unless it is the mover's. */
  movesFrom(square: string): Move[] {
    return movesOf(this, "halma_game_moves_from", this.rules.index(square));
  }

  /** The legal moves that bring a piece nearer to the goal or deeper into it, or all if there is no such move. */
  forwardMoves(): Move[] {
    return movesOf(this, "halma_game_forward_moves");
  }

  /**
   * For input hop by hop. `chain` is a piece's square and its landings so far. It gives the squares one hop further
   * where the chain has not been, and on or beyond which the move can legally end. None unless the chain has only hops.
   */
  onwardHops(chain: readonly string[]): string[] {
    const squares = checks.array("a chain", chain);
    const indices = Array.from(squares, (square) => this.rules.index(square));
    return squaresOf(this, "halma_game_onward_hops", indices, indices.length);
  }

  /** The legal move that the text stands for. Otherwise it throws a MoveError that says why not. */
  parseMove(text: string): Move {
    return this.rules
      .tables()
      .moveText(shared().get(structs.i32, "halma_game_parse_move", this.twin(), checks.text("a move", text)));
  }

  isLegal(move: Move): boolean {
    checks.text("a move", move);
    try {
      return shared().get(structs.i32, "halma_game_is_legal", this.twin(), this.code(move)) !== 0;
    } catch {
      return false;
    }
  }

  push(move: Move): void {
    this.ply = hide(pushed(this.ply(), this.code(move)));
  }

  /** Takes back the last move, and returns it. */
  pop(): Move {
    const last = this.ply();
    this.ply = hide(popped(last));
    return this.rules.tables().moveText(last.code);
  }

  /** The start and every landing square of a shortest legal chain. A pass has none. */
  path(move: Move): string[] {
    return squaresOf(this, "halma_game_path", this.code(move));
  }

  /** The seat whose piece stands on the square. */
  pieceAt(square: string): number | null {
    const seat = shared().get(structs.i32, "halma_game_piece_at", this.twin(), this.rules.index(square));
    return seat < 0 ? null : seat;
  }

  pieces(seat: number): string[] {
    const words = shared().get(structs.bitboardInHalves, "halma_game_bitboard", this.twin(), this.rules.seat(seat));
    const { squares } = this.rules;
    const found: string[] = [];
    for (const [index, word] of words.entries())
      for (let left = word; left; left &= left - 1) found.push(squares[32 * index + 31 - Math.clz32(left & -left)]);
    return found;
  }

  /** Bit n is set if the seat has a piece on the square with the index n. */
  bitboard(seat: number): bigint {
    const words = shared().get(structs.bitboard, "halma_game_bitboard", this.twin(), this.rules.seat(seat));
    return words.reduceRight((bits, word) => (bits << 64n) | word);
  }

  /** By the index of each square: the seat whose piece stands there, or -1. */
  toArray(): number[] {
    return shared().list(structs.i32, "halma_game_pieces", this.twin());
  }

  /** The steps from each of a seat's pieces to the nearest square of its goal, added up. */
  distanceToGo(seat: number): number {
    return stateOf(this, "distancesToGo")[this.rules.seat(seat)];
  }

  /** Whether the seat has its place: it has arrived, is out, or is the last one left. */
  hasFinished(seat: number): boolean {
    return stateOf(this, "hasFinished")[this.rules.seat(seat)] !== 0;
  }

  /** Under `equal_moves`: whether the first seat has arrived, so that the next move ends the game. */
  awaitsLastReply(): boolean {
    return stateOf(this, "awaitsLastReply") !== 0;
  }

  /** Under `forced_jump`: whether that rule leaves the mover only jumps over an enemy piece. */
  isJumpForced(): boolean {
    return stateOf(this, "isJumpForced") !== 0;
  }

  /** How many moves a seat that is still playing has made, as `vacate` and `max_moves` count them. */
  movesMade(seat: number): number {
    return stateOf(this, "movesMade")[this.rules.seat(seat)];
  }

  fen(): string {
    return shared().text("halma_game_fen", this.twin());
  }

  /** The position from which `moves` were played. */
  firstFen(): string {
    return shared().text("halma_game_first_fen", this.twin());
  }

  /**
   * A hash of the pieces and the turn, the same in every language and release. The canonical one is also the same for a
   * position and its mirror image.
   */
  key(options: { canonical?: boolean } = {}): bigint {
    const { canonical } = checks.options("the options of key", options, ["canonical"]);
    return canonical ? shared().get(structs.u64, "halma_game_canonical_key", this.twin()) : stateOf(this, "key");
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
    const core = coreFor(shouldStop, hashMb);
    const count = core.listening({ shouldStop }, (callbacks) => {
      const fields = encode(structs.perftOptions, { threads: 1, hashMb, ...callbacks });
      return core.get(structs.u64, "halma_game_perft", this.twin(core), depth, fields);
    });
    if (count > Number.MAX_SAFE_INTEGER) throw new ArgumentError(`the count, ${count}, is too large for a number`);
    return Number(count);
  }

  /** Plays on `count` times by a quick, noisy racing policy, and gives each seat's share of the wins. They add up to 1. */
  playouts(count: number, options: PlayoutOptions = {}): number[] {
    checks.integer("count", count, 1, 1e9);
    const { seed, shouldStop } = checks.options("the options of playouts", options, ["seed", "shouldStop"]);
    const core = coreFor(shouldStop);
    return core.listening({ shouldStop }, (callbacks) => {
      const fields = encode(structs.playoutOptions, { seed: BigInt(checks.seed(seed)), ...callbacks });
      return core.list(structs.f64, "halma_game_playouts", this.twin(core), count, fields);
    });
  }

  copy(): Game {
    const copy = new Game(this.rules);
    copy.ply = this.ply;
    return copy;
  }

  /** A new game, with every move mirrored. It throws a VariantError if the variant has no symmetry. */
  mirrored(): Game {
    return Game.taken(shared(), shared().get(structs.i32, "halma_game_mirrored", this.twin()));
  }

  /** The board in plain letters. */
  toString(): string {
    return shared().text("halma_game_diagram", this.twin());
  }

  /** What `JSON.stringify` writes, and `Game.fromJSON` reads. */
  toJSON(): GameJSON {
    return { format: FORMAT, ...this.ply().start, moves: this.moves };
  }

  /** @internal The position and the moves have to be legal. */
  static of({ variant, fen, codes }: Moves): Game {
    const game = new Game(variant);
    game.ply = hide(codes.reduce(nextPly, firstPly({ variant, fen })));
    return game;
  }

  /** @internal It frees the handle. */
  static taken(core: Core, handle: number): Game {
    return core.holding("game", handle, () =>
      Game.of({
        variant: core.text("halma_game_variant", handle),
        fen: core.text("halma_game_first_fen", handle),
        codes: core.list(structs.i32, "halma_game_moves", handle),
      }),
    );
  }

  /** @internal */
  plain(): Moves {
    return { ...this.ply().start, codes: codesOf(this.ply()) };
  }

  /** @internal Whoever takes it has to check that it is legal. */
  code(move: unknown): number {
    const text = checks.text("a move", move);
    return this.rules.tables().plainCode(text) ?? shared().get(structs.i32, "halma_game_parse_move", this.twin(), text);
  }

  /** @internal The handle lasts until that core is asked about another game. */
  twin(core = shared()): number {
    return twinAt(core, this.ply()).handle;
  }
}

/** @internal */
export function checkedGame(game: unknown): Game {
  return checks.instance("game", game, Game, "a Game");
}
