// The other side of a WorkerEngine.
import { type Source, setSource } from "./core.js";
import { Engine, type EngineOptions } from "./engine.js";
import { Game, type Moves } from "./game.js";
import { listenToParent } from "./platform.js";
import { type StopFlag, watch } from "./stop-flag.js";

export interface Job {
  method: "search" | "review" | "evaluate" | "perft" | "reset";
  game?: Moves;
  options: object;
  depth?: number;
  wantsProgress: boolean;
  stop: StopFlag;
}

export type Order = { source: Source; options: EngineOptions } | Job;
/** For the earliest job that is not done. */
export type Answer = { progress: unknown } | { value: unknown } | { error: { name: string; message: string } };

let options: EngineOptions;
let engine: Engine | undefined;

function work(job: Job): unknown {
  engine ??= new Engine(options);
  if (!job.game) return engine.reset();
  const game = Game.of(job.game);
  if (job.method === "evaluate") return engine.evaluate(game);
  const stoppable = { ...job.options, shouldStop: watch(job.stop) };
  if (job.method === "perft") return game.perft(job.depth as number, stoppable);
  const onProgress = job.wantsProgress ? (progress: unknown) => answer({ progress }) : undefined;
  return engine[job.method as "search" | "review"](game, { ...stoppable, onProgress });
}

const answer = listenToParent<Order, Answer>((order) => {
  if ("source" in order) {
    setSource(order.source);
    options = order.options;
    return;
  }
  try {
    answer({ value: work(order) });
  } catch (error) {
    const { name, message } = error as Error;
    answer({ error: { name, message } });
  }
});
