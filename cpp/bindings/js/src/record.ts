import * as checks from "./checks.js";
import { counted, encode, shared } from "./core.js";
import { FileError, StateError } from "./errors.js";
import { Game, type Move, type Moves, type Outcome, replay } from "./game.js";
import * as structs from "./structs.js";

const ROOT = 0;

/** How a game ended, on the board or off it. */
export interface Result {
  /** None in a draw. */
  winners: number[];
  reason: Outcome["reason"] | "resignation" | "forfeit" | "adjudication";
  /** The seat that resigned or forfeited. */
  seat: number | null;
  detail: string;
}

/** An end off the board. A draw by agreement is an adjudication without winners. */
export type Declaration =
  | { reason: "resignation" | "forfeit"; seat: number; detail?: string }
  | { reason: "adjudication"; winners: readonly number[]; detail?: string };

/** A position in a record, and the move that led to it. */
export class RecordNode {
  /** What is said after the move, or for the root before the game. */
  comment: string | null = null;
  /** One of ! ? !! ?? !? ?! or a $n. Several have spaces between them. */
  mark: string | null = null;
  readonly #start: Game;
  readonly #parent: RecordNode | null;
  readonly #children: RecordNode[] = [];
  /** @internal */
  readonly code: number;

  /** @internal */
  constructor(start: Game, parent: RecordNode | null, code: number) {
    this.#start = start;
    this.#parent = parent;
    this.code = code;
    if (parent) parent.#children.push(this);
  }

  /** Null for the root. */
  get move(): Move | null {
    return this.#parent && this.#start.rules.moveText(this.code);
  }

  get parent(): RecordNode | null {
    return this.#parent;
  }

  /** The move that goes on with this line, and then the alternatives to it. */
  get children(): RecordNode[] {
    return [...this.#children];
  }

  /** A new game, with the moves from the first position to this one. */
  game(): Game {
    const codes: number[] = [];
    for (let node: RecordNode = this; node.#parent; node = node.#parent) {
      if (!node.#parent.#children.includes(node)) throw new StateError("this move has been removed from its record");
      codes.push(node.code);
    }
    return Game.of({ ...this.#start.plain(), codes: codes.reverse() });
  }

  /** The child with this move, which becomes the last one if it is new. */
  add(move: Move): RecordNode {
    const code = this.game().code(move);
    return this.#children.find((child) => child.code === code) ?? new RecordNode(this.#start, this, code);
  }

  /** Makes this the first child of its parent. */
  promote(): void {
    if (this.#parent) this.#unlink().unshift(this);
  }

  /** Removes this move and all that follows it. */
  remove(): void {
    this.#unlink();
  }

  #unlink(): RecordNode[] {
    if (!this.#parent) throw new StateError("the root is the first position, so it cannot be removed");
    this.game();
    const siblings = this.#parent.#children;
    siblings.splice(siblings.indexOf(this), 1);
    return siblings;
  }
}

function withRecord<T>(game: Moves, use: (record: number) => T): T {
  const core = shared();
  const record = core.holding("game", replay(core, game), (handle) =>
    core.get(structs.i32, "halma_record_new", handle),
  );
  return core.holding("record", record, use);
}

function declare(record: number, { winners, seat, reason, detail }: Result): void {
  const bits = winners.reduce((sum, winner) => sum | (1 << winner), 0);
  const ending = encode(structs.ending, { winners: bits, seat: seat ?? -1, reason });
  shared().call("halma_record_set_ending", record, ending, ...counted(detail));
}

function resultOf(record: number): Result | null {
  const { winners, seat, reason } = shared().get(structs.ending, "halma_record_ending", record);
  if (!reason) return null;
  const detail = shared().text("halma_record_ending_detail", record);
  return {
    winners: structs.seatsIn(winners),
    reason: reason as Result["reason"],
    seat: seat < 0 ? null : seat,
    detail,
  };
}

/** A game with its variations, comments, tags and result. */
export class GameRecord {
  /** By convention the players are under their seats' letters, and the day under "Date". */
  tags: Record<string, string>;
  /** The first position. */
  readonly root: RecordNode;
  /** What had to be assumed to read it. Each goes after "assuming that". */
  assumptions: string[] = [];
  #declared: Result | null = null;

  constructor(game: Game = new Game(), tags: Record<string, string> = {}) {
    const { codes, ...first } = checks.instance("game", game, Game, "a Game").plain();
    const start = Game.of({ ...first, codes: [] });
    this.root = new RecordNode(start, null, 0);
    codes.reduce((parent, code) => new RecordNode(start, parent, code), this.root);
    this.tags = { ...checks.instance<object>("tags", tags, Object, "an object") };
  }

  /** A new game with the moves of the main line. */
  get game(): Game {
    let last = this.root;
    while (last.children.length) [last] = last.children;
    return last.game();
  }

  /** Null while the game goes on. An end on the board comes before one that was declared. */
  get result(): Result | null {
    const { game } = this;
    return withRecord(game.plain(), (record) => {
      if (this.#declared && !game.outcome()) declare(record, this.#declared);
      return resultOf(record);
    });
  }

  /** Ends the game off the board, or with null takes that back. */
  declare(declaration: Declaration | null): void {
    if (declaration === null) {
      this.#declared = null;
      return;
    }
    const { game } = this;
    const known = ["reason", "seat", "winners", "detail"] as const;
    const {
      reason,
      seat = null,
      winners = [],
      detail = "",
    } = checks.options("a result", declaration as Partial<Result>, known);
    const result = {
      reason: checks.text("reason", reason) as Result["reason"],
      seat: reason === "adjudication" ? null : game.rules.seat(seat),
      winners: checks.instance("winners", winners, Array, "an array").map((winner) => game.rules.seat(winner)),
      detail: checks.text("detail", detail),
    };
    this.#declared = withRecord(game.plain(), (record) => {
      declare(record, result);
      return resultOf(record);
    });
  }

  /** Its text. */
  toString(): string {
    const core = shared();
    return withRecord(this.root.game().plain(), (record) => {
      const open: [RecordNode, number][] = [[this.root, ROOT]];
      for (const [node, number] of open) {
        if (node.comment !== null)
          core.call("halma_record_set_comment", record, number, ...counted(checks.text("a comment", node.comment)));
        if (node.mark !== null) core.call("halma_record_set_marks", record, number, checks.text("a mark", node.mark));
        for (const child of node.children)
          open.push([child, core.get(structs.i32, "halma_record_add", record, number, child.code)]);
      }
      for (const [name, value] of Object.entries(this.tags))
        core.call("halma_record_set_tag", record, ...counted(name), ...counted(checks.text("a tag", value)));
      if (this.#declared && !resultOf(record)) declare(record, this.#declared);
      return core.text("halma_record_text", record);
    });
  }

  /** @internal */
  static of(record: number): GameRecord {
    const core = shared();
    const start = core.holding(
      "game",
      core.get(structs.i32, "halma_record_game", record, ROOT),
      (game) => new Game(core.text("halma_game_variant", game), core.text("halma_game_fen", game)),
    );
    const tags = Array.from({ length: core.get(structs.i32, "halma_record_tag_count", record) }, (_, index) =>
      ["name", "value"].map((part) => core.text(`halma_record_tag_${part}`, record, index)),
    );
    const read = new GameRecord(start, Object.fromEntries(tags));
    const open: [RecordNode, number][] = [[read.root, ROOT]];
    for (const [node, number] of open) {
      node.comment = core.optionalText("halma_record_comment", record, number);
      node.mark = core.text("halma_record_marks", record, number) || null;
      for (const child of core.list(structs.i32, "halma_record_children", record, number))
        open.push([new RecordNode(start, node, core.get(structs.i32, "halma_record_move", record, child)), child]);
    }
    read.assumptions = core.text("halma_record_assumptions", record).split("\n").filter(Boolean);
    if (!read.game.outcome()) read.#declared = resultOf(record);
    return read;
  }
}

/** Every game in a text of records, move lists or FENs. `variant` is for those that name none. */
export function readRecords(text: string, variant: string | null = null): GameRecord[] {
  const core = shared();
  const rules = variant === null ? 0 : checks.text("variant", variant);
  const handle = core.get(structs.i32, "halma_reader_new", ...counted(checks.text("text", text)), rules);
  return core.holding("reader", handle, (reader) => {
    const records: GameRecord[] = [];
    const next = (): number => core.get(structs.i32, "halma_reader_next", reader);
    for (let record = next(); record; record = next()) records.push(core.holding("record", record, GameRecord.of));
    return records;
  });
}

/** The main line of the one game in the text. */
export function loads(text: string, variant: string | null = null): Game {
  const records = readRecords(text, variant);
  if (records.length === 1) return records[0].game;
  throw new FileError(
    records.length
      ? `the text holds ${records.length} games; readRecords gives them all`
      : "the text holds no game or position",
  );
}

/** The text of a record. */
export function dumps(subject: Game | GameRecord): string {
  return String(subject instanceof GameRecord ? subject : new GameRecord(subject));
}
