import * as checks from "./checks.js";
import { compiledModule } from "./core.js";
import { Engine, type EngineOptions, mainLine, type ReviewOptions, type SearchOptions } from "./engine.js";
import { ArgumentError, ERRORS, HalmaError, StateError } from "./errors.js";
import { files, find } from "./files.js";
import { checkedGame, type Game, type PerftOptions, type PlayoutOptions } from "./game.js";
import { type Hidden, hide } from "./hidden.js";
import { startWorker, type Thread } from "./platform.js";
import type { GameRecord } from "./record.js";
import type { Review, Score, SearchResult } from "./results.js";
import type { Settings } from "./runner.js";
import { newFlag, raise, type StopFlag } from "./stop-flag.js";
import type { Answer, Job, Order } from "./worker.js";

/** A signal takes the place of `shouldStop`, and stops the one call. */
export type InWorker<Options> = Omit<Options, "shouldStop"> & { signal?: AbortSignal };

interface Waiting {
  stop: StopFlag;
  onProgress: ((progress: never) => void) | undefined;
  resolve(value: never): void;
  reject(error: unknown): void;
}

// It must not refer to its WorkerEngine, or a forgotten one would never be collected.
class Channel {
  readonly #waiting: Waiting[] = [];
  readonly #thread: Thread<Order>;
  #ending: HalmaError | undefined;
  #isForgotten = false;
  #filesSent = -1;

  constructor(settings: Settings) {
    const first = { module: compiledModule(), settings };
    this.#thread = startWorker<Order, Answer>(
      find("worker.js"),
      (answer) => this.#hear(answer),
      (cause) => this.end(new HalmaError(`the worker has failed: ${cause}`)),
    );
    this.#thread.send(first);
  }

  ask<T>(job: Job, onProgress: Waiting["onProgress"]): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (this.#ending) throw this.#ending;
      if (this.#filesSent !== files.embedded.size) this.#thread.send(files); // weights can be imported at any time
      this.#filesSent = files.embedded.size;
      try {
        this.#thread.send(job);
      } catch {
        throw new ArgumentError("the options have to be plain data, but for onProgress and signal");
      }
      this.#waiting.push({ stop: job.stop, onProgress, resolve, reject });
      this.#thread.setBusy(true);
    });
  }

  stop(): void {
    for (const { stop } of this.#waiting) raise(stop);
  }

  end(ending = new StateError("this engine has been closed")): void {
    this.#ending ??= ending;
    this.stop(); // a browser lets a busy worker run on for seconds
    this.#thread.end();
    for (const { reject } of this.#waiting.splice(0)) reject(ending);
  }

  forget(): void {
    this.#isForgotten = true;
    if (!this.#waiting.length) this.end();
  }

  #hear(answer: Answer): void {
    const [job] = this.#waiting;
    if (!job) return;
    if ("progress" in answer) {
      try {
        job.onProgress?.(answer.progress as never);
      } catch (error) {
        job.onProgress = undefined;
        job.reject(error);
      }
      return;
    }
    this.#waiting.shift();
    this.#thread.setBusy(this.#waiting.length > 0);
    if ("value" in answer) job.resolve(answer.value as never);
    else {
      const errors = ERRORS.map((kind) => new kind(answer.error.message));
      job.reject(errors.find(({ name }) => name === answer.error.name) ?? new HalmaError(answer.error.message));
    }
    if (this.#isForgotten) this.forget();
  }
}

/** A reactive proxy cannot be sent to a worker, but a copy of it can. */
function unwrapped(options: object): object {
  const copy = (value: unknown): unknown =>
    Array.isArray(value) ? [...value] : value && typeof value === "object" ? { ...value } : value;
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [name, copy(value)]));
}

const forgotten = new FinalizationRegistry<Channel>((channel) => channel.forget());

/** An engine on a thread of its own. Calls take their turns, each on the game as it was when the call was made. */
export class WorkerEngine {
  private readonly channel: Hidden<Channel>;

  constructor(options: EngineOptions = {}) {
    this.channel = hide(new Channel(new Engine(options).runner().settings));
    forgotten.register(this, this.channel());
  }

  /** A search that is stopped gives what it has found. */
  async search(game: Game, options: InWorker<SearchOptions> = {}): Promise<SearchResult> {
    return this.ask("search", checkedGame(game), options);
  }

  /** A review that is stopped gives the moves that it has judged. */
  async review(subject: Game | GameRecord, options: InWorker<ReviewOptions> = {}): Promise<Review> {
    return this.ask("review", mainLine(subject), options);
  }

  async evaluate(game: Game): Promise<Score> {
    return this.ask("evaluate", checkedGame(game));
  }

  async evaluateMoves(game: Game): Promise<number[]> {
    return this.ask("evaluateMoves", checkedGame(game));
  }

  /** A count that is stopped fails with a StateError. */
  async perft(game: Game, depth: number, options: InWorker<PerftOptions> = {}): Promise<number> {
    return this.ask("perft", checkedGame(game), options, depth);
  }

  /** So do playouts. */
  async playouts(game: Game, count: number, options: InWorker<PlayoutOptions> = {}): Promise<number[]> {
    return this.ask("playouts", checkedGame(game), options, count);
  }

  /** Forgets earlier searches. */
  async reset(): Promise<void> {
    return this.ask("reset");
  }

  /** Stops every call that has been made. */
  stop(): void {
    this.channel().stop();
  }

  /** Ends the worker now, and fails the calls that wait. Otherwise it ends some time after its last use. */
  close(): void {
    this.channel().end();
  }

  private async ask<T>(
    method: Job["method"],
    game?: Game,
    given: { signal?: AbortSignal; onProgress?: Waiting["onProgress"] } = {},
    amount?: number,
  ): Promise<T> {
    const { signal, onProgress, ...options } = checks.object("the options", given);
    if (signal !== undefined) checks.instance("signal", signal, AbortSignal, "an AbortSignal");
    const wantsProgress = checks.callback("onProgress", onProgress) !== undefined;
    const stop = newFlag();
    const halt = (): void => raise(stop);
    if (signal?.aborted) halt();
    signal?.addEventListener("abort", halt);
    try {
      return await this.channel().ask<T>(
        { method, game: game?.plain(), amount, options: unwrapped(options), wantsProgress, stop },
        onProgress,
      );
    } finally {
      signal?.removeEventListener("abort", halt);
      halt();
    }
  }
}
