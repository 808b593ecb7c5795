import * as checks from "./checks.js";
import { type Argument, Core, counted, encode } from "./core.js";
import { FileError } from "./errors.js";
import { Game, type Move, type Outcome } from "./game.js";
import { type Hidden, hide } from "./hidden.js";
import { type Review, type ReviewedMove, toReview, withReport } from "./results.js";
import { Rules } from "./rules.js";
import * as structs from "./structs.js";

const ROOT = 0;
const NONE = -1;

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

// Records are never freed one by one, since finalizers do not run in a loop that never yields. They fill an instance of
// their own, and then another, and the garbage collector takes back an instance once all its records are gone.
const BYTES_OF_AN_INSTANCE = 16 << 20;
let latest: Core | undefined;

function coreWithRoom(): Core {
  if (!latest || latest.bytesOfMemory > BYTES_OF_AN_INSTANCE) latest = new Core();
  return latest;
}

/** @internal A record in the core. */
export class Tree {
  readonly #nodes = new Map<number, RecordNode>();

  constructor(
    readonly core: Core,
    readonly handle: number,
    readonly rules: Rules,
  ) {}

  /** Always the same object, so that nodes can be compared. */
  node(number: number): RecordNode {
    const node = this.#nodes.get(number) ?? new RecordNode(this, number);
    this.#nodes.set(number, node);
    return node;
  }

  game(node: number): Game {
    return Game.taken(this.core, this.core.get(structs.i32, "halma_record_game", this.handle, node));
  }
}

/** A position in a record, and the move that led to it. */
export class RecordNode {
  private readonly place: Hidden<{ tree: Tree; core: Core; args: [record: number, node: number] }>;

  /** @internal */
  constructor(tree: Tree, number: number) {
    this.place = hide({ tree, core: tree.core, args: [tree.handle, number] });
  }

  /** Null for the root. */
  get move(): Move | null {
    const { tree, core, args } = this.place();
    return args[1] === ROOT ? null : tree.rules.tables().moveText(core.get(structs.i32, "halma_record_move", ...args));
  }

  get parent(): RecordNode | null {
    const { tree, core, args } = this.place();
    return args[1] === ROOT ? null : tree.node(core.get(structs.i32, "halma_record_parent", ...args));
  }

  /** The move that goes on with this line, and then the alternatives to it. */
  get children(): RecordNode[] {
    const { tree, core, args } = this.place();
    return core.list(structs.i32, "halma_record_children", ...args).map((one) => tree.node(one));
  }

  /** What is said after the move, or for the root before the game. */
  get comment(): string | null {
    const { core, args } = this.place();
    return core.optionalText("halma_record_comment", ...args);
  }

  set comment(text: string | null) {
    this.call("halma_record_set_comment", ...(text === null ? [0, 0] : counted(checks.text("a comment", text))));
  }

  /** One of ! ? !! ?? !? ?! or a $n. Several have spaces between them. */
  get mark(): string | null {
    const { core, args } = this.place();
    return core.text("halma_record_marks", ...args) || null;
  }

  set mark(text: string | null) {
    this.call("halma_record_set_marks", text === null ? "" : checks.text("a mark", text));
  }

  /** The seconds that the mover had left after the move. */
  get clock(): number | null {
    const { core, args } = this.place();
    const seconds = core.get(structs.f64, "halma_record_clock", ...args);
    return seconds === NONE ? null : seconds;
  }

  set clock(seconds: number | null) {
    this.call(
      "halma_record_set_clock",
      seconds === null ? 0 : encode(structs.f64, checks.seconds("a clock time", seconds)),
    );
  }

  /** A new game, with the moves from the first position to this one. */
  game(): Game {
    const { tree, args } = this.place();
    return tree.game(args[1]);
  }

  /** The child with this move, which becomes the last one if it is new. */
  add(move: Move): RecordNode {
    const { tree, core, args } = this.place();
    return tree.node(core.get(structs.i32, "halma_record_play", ...args, checks.text("a move", move)));
  }

  /** @internal */
  describe<T>(): T {
    const { core, args } = this.place();
    return core.json("halma_record_describe_node", ...args);
  }

  /** Makes this the first child of its parent. */
  promote(): void {
    this.call("halma_record_promote");
  }

  /** Removes this move and all that follows it. */
  remove(): void {
    this.call("halma_record_remove");
  }

  private call(name: string, ...more: Argument[]): void {
    const { core, args } = this.place();
    core.call(name, ...args, ...more);
  }
}

function encodedEnding(declaration: Declaration, rules: Rules): [Uint8Array, Uint8Array, number] {
  const known = ["reason", "seat", "winners", "detail"] as const;
  const { reason, seat, winners = [], detail = "" } = checks.options("a result", declaration as Partial<Result>, known);
  const seats = checks.array("winners", winners).map((winner) => rules.seat(winner));
  const ending = encode(structs.ending, {
    reason: checks.text("reason", reason),
    seat: reason === "adjudication" ? NONE : rules.seat(seat),
    winners: seats.reduce((bits, winner) => bits | (1 << winner), 0),
  });
  return [ending, ...counted(checks.text("detail", detail))];
}

function tagsOf({ core, handle }: Tree): [string, string][] {
  return Array.from({ length: core.get(structs.i32, "halma_record_tag_count", handle) }, (_, index) => [
    core.text("halma_record_tag_name", handle, index),
    core.text("halma_record_tag_value", handle, index),
  ]);
}

function treeOf(game: Game): Tree {
  const { rules } = checks.instance("game", game, Game, "a Game");
  const core = coreWithRoom();
  return new Tree(core, core.get(structs.i32, "halma_record_new", game.twin(core)), new Rules(rules));
}

/** A game with its variations, comments, tags and result. */
export class GameRecord {
  /** By convention the players are under their seats' letters, and the day under "Date". */
  tags: Record<string, string>;
  /** The first position. */
  readonly root: RecordNode;
  /** What had to be assumed to read it. Each goes after "assuming that". */
  assumptions: string[] = [];
  /** @internal */
  readonly tree: Hidden<Tree>;

  constructor(game?: Game, tags?: Record<string, string>);
  /** @internal */
  constructor(tree: Tree, tags: Record<string, string>);
  constructor(game: Game | Tree = new Game(), tags: Record<string, string> = {}) {
    this.tags = { ...checks.object("tags", tags) };
    this.tree = hide(game instanceof Tree ? game : treeOf(game));
    this.root = this.tree().node(ROOT);
  }

  /** A new game with the moves of the main line. */
  get game(): Game {
    return this.tree().game(NONE);
  }

  /** Null while the game goes on. An end on the board comes before one that was declared. */
  get result(): Result | null {
    const { core, handle } = this.tree();
    const { winners, seat, reason } = core.get(structs.ending, "halma_record_ending", handle);
    if (!reason) return null;
    return {
      winners: structs.seatsIn(winners),
      reason: reason as Result["reason"],
      seat: seat === NONE ? null : seat,
      detail: core.text("halma_record_ending_detail", handle),
    };
  }

  /** Ends the game off the board, or with null takes that back. */
  declare(declaration: Declaration | null): void {
    const { core, handle, rules } = this.tree();
    const ending = declaration === null ? [0, 0, 0] : encodedEnding(declaration, rules);
    core.call("halma_record_set_ending", handle, ...ending);
  }

  /** The review that it holds, as far as that goes. */
  get review(): Review | null {
    const { core, handle, rules } = this.tree();
    const report = core.get(structs.report, "halma_record_review", handle);
    if (!report.moveCount) return null;
    return toReview(core, rules, report, new Game(rules).twin(core));
  }

  /**
   * Stores a review in place of an earlier one, with a mark and the best line at each bad move. Null removes it.
   * The user's own comments, marks and moves always stay.
   */
  set review(review: { moves: ReviewedMove[] } | null) {
    const { core, handle, rules } = this.tree();
    const store = (report: Uint8Array | 0): void => core.call("halma_record_set_review", handle, report);
    if (review === null) store(0);
    else withReport(core, rules, review?.moves, store);
  }

  /** Its text. */
  toString(): string {
    const { core, handle } = this.tree();
    for (const [name] of tagsOf(this.tree())) core.call("halma_record_set_tag", handle, ...counted(name), 0, 0);
    for (const [name, value] of Object.entries(this.tags))
      core.call("halma_record_set_tag", handle, ...counted(name), ...counted(checks.text("a tag", value)));
    return core.text("halma_record_text", handle);
  }

  /** The same text, which `readRecords` reads. */
  toJSON(): string {
    return String(this);
  }
}

function recordOf(core: Core, handle: number): GameRecord {
  const variant = core.holding("game", core.get(structs.i32, "halma_record_game", handle, ROOT), (game) =>
    core.text("halma_game_variant", game),
  );
  const tree = new Tree(core, handle, new Rules(variant));
  const record = new GameRecord(tree, Object.fromEntries(tagsOf(tree)));
  record.assumptions = core.text("halma_record_assumptions", handle).split("\n").filter(Boolean);
  return record;
}

/** Every game in a text of records, move lists or FENs. `variant` is for those that name none. */
export function readRecords(text: string, variant: string | null = null): GameRecord[] {
  const core = coreWithRoom();
  const rules = variant === null ? 0 : checks.text("variant", variant);
  const handle = core.get(structs.i32, "halma_reader_new", ...counted(checks.text("text", text)), rules);
  return core.holding("reader", handle, (reader) => {
    const records: GameRecord[] = [];
    const next = (): number => core.get(structs.i32, "halma_reader_next", reader);
    for (let record = next(); record; record = next()) records.push(recordOf(core, record));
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
