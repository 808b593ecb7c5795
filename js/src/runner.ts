// An engine in an instance of its own. It starts when it is first needed, with the weights of that game.
import { openBook } from "./book.js";
import { Core, encode } from "./core.js";
import { StateError } from "./errors.js";
import type { Game } from "./game.js";
import * as structs from "./structs.js";
import { withWeights } from "./weights.js";

/** An engine's checked options, as plain data. */
export interface Settings {
  level: number;
  hashMb: number;
  seed: number;
  evaluation: "learned" | "classic" | Uint8Array;
  book: Uint8Array | null;
  /** In hundredths of a move. */
  variety: number;
}

interface Running {
  core: Core;
  handle: number;
  /** Of the package's weights that it has. */
  path?: string;
}

function start({ level, hashMb, seed, book, variety }: Settings, weights: Uint8Array | null): Running {
  const core = new Core();
  const handle = core.lend(weights ?? [], (at) => {
    const content = { isClassic: weights ? 0 : 1, weights: weights ? at : 0, weightsSize: weights?.length ?? 0 };
    const fields = encode(structs.engineOptions, {
      seed: BigInt(seed),
      threads: 1,
      hashMb,
      level,
      tablePath: 0,
      ...content,
    });
    if (!book) return core.get(structs.i32, "halma_engine_new", fields);
    return core.get(structs.i32, "halma_engine_new_with_book", fields, openBook(core, book), variety);
  });
  return { core, handle };
}

export class Runner {
  #running: Running | undefined;
  #isBusy = false;

  constructor(readonly settings: Settings) {
    const { evaluation } = settings;
    if (typeof evaluation !== "string") start({ ...settings, hashMb: 1, book: null }, evaluation); // refuses damaged weights now
  }

  run<T>(game: Game, work: (core: Core, engine: number, game: number) => T): T {
    this.#requireIdle();
    const { settings } = this;
    if (settings.evaluation !== "learned") {
      this.#running ??= start(settings, settings.evaluation === "classic" ? null : settings.evaluation);
    } else {
      const path = game.rules.tables().weights;
      if (this.#running?.path !== path)
        this.#running = withWeights(path, (weights) => ({ ...start(settings, weights), path }));
    }
    const { core, handle } = this.#running;
    this.#isBusy = true;
    try {
      return work(core, handle, game.twin(core));
    } finally {
      this.#isBusy = false;
    }
  }

  stop(): void {
    this.#running?.core.call("halma_engine_stop", this.#running.handle);
  }

  reset(): void {
    this.#requireIdle();
    // A new engine would repeat its choices from the book, and so play the same opening in every game.
    if (this.settings.book) this.#running?.core.call("halma_engine_reset", this.#running.handle);
    else this.#running = undefined;
  }

  #requireIdle(): void {
    if (this.#isBusy) throw new StateError("this engine is already searching");
  }
}
