import { Book } from "./book.js";
import * as checks from "./checks.js";
import { encode, type Listener } from "./core.js";
import { ArgumentError } from "./errors.js";
import { checkedGame, Game, type Move } from "./game.js";
import { type Hidden, hide } from "./hidden.js";
import { GameRecord } from "./record.js";
import type { Review, ReviewedMove, Score, SearchResult } from "./results.js";
import { toResult, toReview, toReviewedMove, toScore } from "./results.js";
import { Runner, type Settings } from "./runner.js";
import * as structs from "./structs.js";

const MAX_MOVES = 1775;

export interface EngineOptions {
  /** From 1, which a beginner can beat, to 10, the default. */
  level?: number;
  /** 64 by default, and at most 512. */
  hashMb?: number;
  /** Makes the weaker levels repeatable. */
  seed?: number;
  /** "learned", the default; "classic", the handcrafted one; or the content of a weights file. */
  evaluation?: "learned" | "classic" | Uint8Array;
  /** Where it has a move, a search with a limit, one line and all moves answers at once, with depth 0. */
  book?: Book | null;
  /** By how many moves a book move may be worse than the best, such as 0.1. The seed chooses. The default is 0. */
  variety?: number;
}

/** The first one that is reached ends a search. */
export interface Limits {
  /** Seconds. `Infinity` searches until it is stopped or has proved the result. */
  time?: number;
  depth?: number;
  nodes?: number;
}

/** The mover's clock, in seconds. The engine takes a share of it. */
export interface Clock {
  left: number;
  increment?: number;
  movesToGo?: number;
  /** What each move loses on its way to whoever keeps the time. */
  overhead?: number;
}

/** With no limit, it takes one second. */
export interface SearchOptions extends Limits {
  clock?: Clock;
  /** How many of the best moves get a line. */
  lines?: number;
  /** The moves to choose from. */
  moves?: readonly Move[];
  /** Gets the result at each depth. */
  onProgress?: (result: SearchResult) => void;
  /** Runs now and then. If it gives true, the search returns what it has found. */
  shouldStop?: () => boolean;
}

/** The limits are for each search. With none, that takes 0.2 seconds. */
export interface ReviewOptions extends Limits {
  /** Gets each move once it is judged. */
  onProgress?: (move: ReviewedMove) => void;
  /** Runs now and then. If it gives true, the review returns the moves that it has judged. */
  shouldStop?: () => boolean;
}

const COMMON = ["time", "depth", "nodes", "onProgress", "shouldStop"] as const;

// In the C API, 0 stands for no limit.
function limitFields({ time, depth, nodes }: Limits): { seconds: number; depth: number; nodes: bigint } {
  if (time !== undefined && checks.seconds("time", time) <= 0) checks.refuse("time", "above 0", time);
  return {
    seconds: time ?? 0,
    depth: depth === undefined ? 0 : checks.integer("depth", depth, 1, 100),
    nodes: BigInt(nodes === undefined ? 0 : checks.integer("nodes", nodes, 1, Number.MAX_SAFE_INTEGER)),
  };
}

type ClockFields = Record<"hasClock" | "clock" | "increment" | "overhead" | "movesToGo", number>;

function clockFields(clock: Clock | undefined): ClockFields {
  if (clock === undefined) return { hasClock: 0, clock: 0, increment: 0, overhead: 0, movesToGo: 0 };
  const {
    left,
    increment = 0,
    overhead = 0,
    movesToGo,
  } = checks.options("a clock", clock, ["left", "increment", "movesToGo", "overhead"]);
  return {
    hasClock: 1,
    clock: checks.seconds("left", left),
    increment: checks.seconds("increment", increment),
    overhead: checks.seconds("overhead", overhead),
    movesToGo: movesToGo === undefined ? 0 : checks.integer("movesToGo", movesToGo, 1, 1e9),
  };
}

function moveCodes(game: Game, moves: readonly Move[] | undefined): number[] {
  if (moves === undefined) return [];
  if (!checks.array("moves", moves).length)
    throw new ArgumentError("moves is empty, so there is nothing to choose from");
  return moves.map((move) => game.code(move));
}

function listenerOf(options: SearchOptions | ReviewOptions, onProgress: (at: number) => void): Listener {
  const shouldStop = checks.callback("shouldStop", options.shouldStop);
  return { shouldStop, onProgress: checks.callback("onProgress", options.onProgress) && onProgress };
}

function checkedOptions(options: EngineOptions): Settings {
  checks.options("an engine's options", options, ["level", "hashMb", "seed", "evaluation", "book", "variety"]);
  const { level = 10, hashMb = 64, evaluation = "learned", book = null, variety = 0 } = options;
  if (typeof variety !== "number" || !(variety >= 0 && variety <= 100))
    checks.refuse("variety", "a number of moves from 0 to 100", variety);
  if (evaluation !== "learned" && evaluation !== "classic" && !(evaluation instanceof Uint8Array))
    checks.refuse("evaluation", '"learned", "classic" or a Uint8Array of weights', evaluation);
  return {
    level: checks.integer("level", level, 1, 10),
    hashMb: checks.integer("hashMb", hashMb, 1, 512),
    seed: checks.seed(options.seed),
    evaluation: typeof evaluation === "string" ? evaluation : new Uint8Array(evaluation),
    book: book === null ? null : checks.instance("book", book, Book, "a Book").opened().content,
    variety: Math.round(100 * variety),
  };
}

/** @internal */
export function mainLine(subject: unknown): Game {
  return subject instanceof GameRecord
    ? subject.game
    : checks.instance("what is reviewed", subject, Game, "a Game or a Record");
}

/**
 * Finds good moves, on the caller's thread. It remembers earlier searches until `reset`. With a limit by depth or
 * nodes, a new engine gives the same result as in Python and C.
 */
export class Engine {
  /** @internal */
  readonly runner: Hidden<Runner>;

  constructor(options?: EngineOptions);
  /** @internal */
  constructor(runner: Runner);
  constructor(options: EngineOptions | Runner = {}) {
    this.runner = hide(options instanceof Runner ? options : new Runner(checkedOptions(options)));
  }

  search(game: Game, options: SearchOptions = {}): SearchResult {
    checks.options("a search's options", options, [...COMMON, "clock", "lines", "moves"]);
    const { rules } = checkedGame(game);
    const { time, lines = 1, onProgress } = options;
    const isInfinite = time === Infinity;
    const codes = moveCodes(game, options.moves);
    const fields = {
      ...limitFields(isInfinite ? { ...options, time: undefined } : options),
      ...clockFields(options.clock),
      isInfinite: Number(isInfinite),
      lines: checks.integer("lines", lines, 1, MAX_MOVES),
      moveCount: codes.length,
    };
    return this.runner().run(game, (core, engine, position) => {
      const listener = listenerOf(options, (at) => onProgress?.(toResult(core, rules, core.read(structs.result, at))));
      return core.listening(listener, (callbacks) =>
        core.lend(codes, (moves) => {
          const search = encode(structs.search, { ...fields, ...callbacks, moves });
          return toResult(core, rules, core.get(structs.result, "halma_engine_search", engine, position, search));
        }),
      );
    });
  }

  /** Judges each move of the main line. It resets the engine first. */
  review(subject: Game | GameRecord, options: ReviewOptions = {}): Review {
    const { onProgress } = checks.options("a review's options", options, COMMON);
    const game = mainLine(subject);
    const limits = limitFields(options);
    return this.runner().run(game, (core, engine, played) => {
      const listener = listenerOf(options, (at) =>
        onProgress?.(toReviewedMove(core, game.rules, core.read(structs.reviewedMove, at))),
      );
      return core.listening(listener, (callbacks) => {
        const review = encode(structs.review, { ...limits, ...callbacks });
        const report = core.get(structs.report, "halma_engine_review", engine, played, review);
        return toReview(core, game.rules, report, played);
      });
    });
  }

  /** The static evaluation, without a search. */
  evaluate(game: Game): Score {
    return this.runner().run(checkedGame(game), (core, engine, position) =>
      toScore(core.get(structs.score, "halma_engine_evaluate", engine, position)),
    );
  }

  /** The mover's lead after each of `game.legalMoves()`, in moves, without a search. */
  evaluateMoves(game: Game): number[] {
    return this.runner().run(checkedGame(game), (core, engine, position) =>
      core.list(structs.i32, "halma_engine_evaluate_moves", engine, position).map((lead) => lead / 100),
    );
  }

  /** Call it from `onProgress`, to make the search or review return what it has found. */
  stop(): void {
    this.runner().stop();
  }

  /** Forgets earlier searches. An engine without a book also lets go of their memory. */
  reset(): void {
    this.runner().reset();
  }
}

/** Judges each move of the main line, with a new engine unless one is given. */
export function review(subject: Game | GameRecord, options: ReviewOptions & { engine?: Engine } = {}): Review {
  const { engine = new Engine(), ...rest } = checks.options("a review's options", options, [...COMMON, "engine"]);
  return checks.instance("engine", engine, Engine, "an Engine").review(subject, rest);
}
