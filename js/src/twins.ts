// A game is its moves, which are plain data. The core holds only a fixed number of games, the twins, which follow
// whatever is asked about. So nothing has to be freed, and a loop that never yields to finalizers cannot pile them up.
import { type Core, shared } from "./core.js";
import { i32 } from "./structs.js";

const SLOTS = 256;
// A twin that would have to make more moves than this is serving another game, and is left to it.
const MOST_BORROWED_PLIES = 16;

export interface Start {
  variant: string;
  fen: string | null;
}

/** A game in the form that goes to a worker. */
export interface Moves extends Start {
  codes: number[];
}

/** A position, as the last link of its history. Copies of a game share their links. */
export interface Ply {
  readonly start: Start;
  readonly before: Ply | undefined;
  readonly code: number;
  readonly count: number;
  /** Where to look for its twin. */
  slot: number;
}

interface Twin {
  readonly handle: number;
  ply: Ply;
}

const twinsByCore = new WeakMap<Core, (Twin | undefined)[]>();
let latestSlot = 0;

export function firstPly(start: Start): Ply {
  return { start, before: undefined, code: 0, count: 0, slot: 0 };
}

export function nextPly(before: Ply, code: number): Ply {
  return { start: before.start, before, code, count: before.count + 1, slot: before.slot };
}

/** The moves that lead to the ply, from the one with this count on. */
export function codesOf(last: Ply, from = 0): number[] {
  const codes = new Array<number>(last.count - from);
  for (let ply = last; ply.count > from; ply = ply.before as Ply) codes[ply.count - from - 1] = ply.code;
  return codes;
}

function twinsOf(core: Core): (Twin | undefined)[] {
  if (!twinsByCore.has(core)) twinsByCore.set(core, new Array(SLOTS));
  return twinsByCore.get(core) as Twin[];
}

function sharedPlies(one: Ply, other: Ply): number {
  while (one !== other) {
    if (one.count > other.count) one = one.before as Ply;
    else other = other.before as Ply;
  }
  return one.count;
}

/** The twin, brought to this ply. It stays there until the core is asked about another. */
export function twinAt(core: Core, ply: Ply): Twin {
  const twins = twinsOf(core);
  const found = twins[ply.slot];
  if (found?.ply === ply) return found;

  const relative = found?.ply.start === ply.start ? found : undefined;
  const kept = relative ? sharedPlies(relative.ply, ply) : 0;
  let twin = relative;
  if (!twin || ply.count - kept > MOST_BORROWED_PLIES) {
    const handle = relative
      ? core.get(i32, "halma_game_copy", relative.handle)
      : core.get(i32, "halma_game_new", ply.start.variant, ply.start.fen ?? 0);
    // The shared core alone gives out slots, or two cores would chase each other through them.
    if (core === shared()) ply.slot = latestSlot = (latestSlot + 1) % SLOTS;
    core.functions.halma_game_free(twins[ply.slot]?.handle ?? 0);
    twin = { handle, ply };
  }
  twins[ply.slot] = undefined; // in case memory runs out halfway
  const { halma_game_pop, halma_game_push } = core.functions;
  for (let count = relative?.ply.count ?? 0; count > kept; count--) halma_game_pop(twin.handle, 0);
  for (const code of codesOf(ply, kept)) core.check(halma_game_push(twin.handle, code));
  twin.ply = ply;
  twins[ply.slot] = twin;
  return twin;
}

/** Throws unless the move is legal. */
export function pushed(ply: Ply, code: number): Ply {
  const core = shared();
  const twin = twinAt(core, ply);
  core.check(core.functions.halma_game_push(twin.handle, code));
  twin.ply = nextPly(ply, code);
  return twin.ply;
}

/** Throws if no move has been played. */
export function popped(ply: Ply): Ply {
  const core = shared();
  const twin = twinAt(core, ply);
  core.check(core.functions.halma_game_pop(twin.handle, 0));
  twin.ply = ply.before as Ply;
  twin.ply.slot = ply.slot;
  return twin.ply;
}
