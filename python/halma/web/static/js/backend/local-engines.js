import { notify } from "../notice.js";
import { judgementOf } from "./local-judgements.js";
import { chain, halma, offline, replayed } from "./local-module.js";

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

function found(game, result) {
  const lines = result.lines.map(({ move, score, pv }) => ({ ...chain(game, move), score: scoreOf(score), pv }));
  return { ...lines[0], depth: result.depth, lines };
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
  const onProgress = (move) => report({ moves: [judgementOf(move)], accuracy: null, error_rate: null, level: null });
  const options = { time: body.time, signal, onProgress };
  const { accuracy, errorRate, level } = await withEngine(body, (engine) => engine.review(replayed(body), options));
  report({ moves: [], accuracy, error_rate: errorRate, level });
}
