import { notify } from "../notice.js";
import { judgementsOf } from "./local-judgements.js";
import { halma, offline, replayed } from "./local-module.js";

const HASH_MB = 32;
const MOST_IDLE = 3;

const idle = [];
const lackingWeights = new Set();

async function lend(options, work) {
  const kind = JSON.stringify(options);
  const found = idle.findIndex((one) => one.kind === kind);
  const engine = found < 0 ? new halma.WorkerEngine(options) : idle.splice(found, 1)[0].engine;
  try {
    const result = await work(engine);
    if (idle.push({ kind, engine }) > MOST_IDLE) idle.shift().engine.close();
    return result;
  } catch (error) {
    engine.close();
    throw error;
  }
}

async function withEngine({ variant, level }, work) {
  await offline;
  try {
    return await lend(
      { level, hashMb: HASH_MB, evaluation: lackingWeights.has(variant) ? "classic" : "learned" },
      work,
    );
  } catch (error) {
    if (!(error instanceof halma.FileError) || lackingWeights.has(variant)) throw error;
    lackingWeights.add(variant);
    notify("This game’s weights cannot be fetched, so the engine plays more weakly until you reload online.");
    return withEngine({ variant, level }, work);
  }
}

const scoreOf = ({ lead, pliesToEnd, expectation }) => ({ lead, plies_to_end: pliesToEnd, expectation });

function found(game, { depth, nodes, time, ...result }) {
  const lines = result.lines.map(({ move, score, pv }) => ({ move, path: game.path(move), score: scoreOf(score), pv }));
  return { ...lines[0], depth, nodes, time, lines };
}

async function searched(body, signal, report) {
  const [game, { time, lines, clock }] = [replayed(body), body];
  const onProgress = report && ((result) => report(found(game, result)));
  const options = { time, lines, clock, signal, onProgress };
  return found(game, await withEngine(body, (engine) => engine.search(game, options)));
}

export const search = (body, signal) => searched(body, signal);

export const analyse = async (body, signal, report) => report(await searched(body, signal, report));

export async function review(body, signal, report) {
  const onProgress = (move) => report(judgementsOf({ moves: [move] }));
  const options = { time: body.time, signal, onProgress };
  const whole = await withEngine(body, (engine) => engine.review(replayed(body), options));
  report(judgementsOf({ ...whole, moves: [] }));
}
