// The other side of a WorkerEngine.
import { setModule } from "./core.js";
import { Engine } from "./engine.js";
import { type Files, files } from "./files.js";
import { Game } from "./game.js";
import { listenToParent } from "./platform.js";
import { Runner, type Settings } from "./runner.js";
import { type StopFlag, watch } from "./stop-flag.js";
import type { Moves } from "./twins.js";

export interface Job {
  method: "search" | "review" | "evaluate" | "evaluateMoves" | "perft" | "playouts" | "reset";
  game?: Moves;
  options: object;
  /** The depth of perft, or the count of playouts. */
  amount?: number;
  wantsProgress: boolean;
  stop: StopFlag;
}

export type Order = { module: WebAssembly.Module; settings: Settings } | Files | Job;
/** For the earliest job that is not done. */
export type Answer = { progress: unknown } | { value: unknown } | { error: { name: string; message: string } };

let settings: Settings;
let engine: Engine | undefined;

function work(job: Job): unknown {
  engine ??= new Engine(new Runner(settings));
  if (!job.game) return engine.reset();
  const game = Game.of(job.game);
  if (job.method === "evaluate" || job.method === "evaluateMoves") return engine[job.method](game);
  const stoppable = { ...job.options, shouldStop: watch(job.stop) };
  if (job.method === "perft" || job.method === "playouts") return game[job.method](job.amount as number, stoppable);
  const onProgress = job.wantsProgress ? (progress: unknown) => answer({ progress }) : undefined;
  return engine[job.method as "search" | "review"](game, { ...stoppable, onProgress });
}

const answer = listenToParent<Order, Answer>((order) => {
  if ("module" in order) {
    setModule(order.module);
    settings = order.settings;
  } else if ("embedded" in order) {
    Object.assign(files, order);
  } else {
    try {
      answer({ value: work(order) });
    } catch (error) {
      const { name, message } = error as Error;
      answer({ error: { name, message } });
    }
  }
});
