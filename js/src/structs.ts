// The structs of halma.h, as WebAssembly lays them out. A pointer and a size_t are an i32.

export interface Readable<T> {
  size: number;
  read(view: DataView, at: number): T;
}

export interface Type<T> extends Readable<T> {
  alignment: number;
  write(view: DataView, at: number, value: T): void;
}

export type Value<T> = T extends Type<infer V> ? V : never;

export const i32: Type<number> = {
  size: 4,
  alignment: 4,
  read: (view, at) => view.getInt32(at, true),
  write: (view, at, value) => view.setInt32(at, value, true),
};
export const f64: Type<number> = {
  size: 8,
  alignment: 8,
  read: (view, at) => view.getFloat64(at, true),
  write: (view, at, value) => view.setFloat64(at, value, true),
};
export const u64: Type<bigint> = {
  size: 8,
  alignment: 8,
  read: (view, at) => view.getBigUint64(at, true),
  write: (view, at, value) => view.setBigUint64(at, value, true),
};

export function array<T>(item: Type<T>, length: number): Type<T[]> {
  return {
    size: item.size * length,
    alignment: item.alignment,
    read(view, at) {
      const values: T[] = [];
      for (let index = 0; index < length; index++) values.push(item.read(view, at + index * item.size));
      return values;
    },
    write(view, at, values) {
      for (const [index, value] of values.entries()) item.write(view, at + index * item.size, value);
    },
  };
}

function ascii(size: number): Type<string> {
  return {
    size,
    alignment: 1,
    read(view, at) {
      let text = "";
      while (view.getUint8(at + text.length)) text += String.fromCharCode(view.getUint8(at + text.length));
      return text;
    },
    write: (view, at, value) => new TextEncoder().encodeInto(value, new Uint8Array(view.buffer, at, size - 1)),
  };
}

interface Struct<T> extends Type<T> {
  /** The same struct, of which only one field is read. */
  only<Name extends keyof T>(name: Name): Readable<T[Name]>;
}

function struct<T extends object>(fields: { [Name in keyof T]: Type<T[Name]> }): Struct<T> {
  const roundUp = (size: number, unit: number): number => Math.ceil(size / unit) * unit;
  const placed: { name: keyof T; type: Type<T[keyof T]>; offset: number }[] = [];
  let end = 0;
  for (const name in fields) {
    const offset = roundUp(end, fields[name].alignment);
    placed.push({ name, type: fields[name], offset });
    end = offset + fields[name].size;
  }
  const alignment = Math.max(...placed.map(({ type }) => type.alignment));
  const size = roundUp(end, alignment);
  return {
    size,
    alignment,
    only(wanted) {
      const { offset } = placed.find(({ name }) => name === wanted) as { offset: number };
      return { size, read: (view, at) => fields[wanted].read(view, at + offset) };
    },
    read(view, at) {
      const value = {} as T;
      for (const { name, type, offset } of placed) value[name] = type.read(view, at + offset);
      return value;
    },
    write(view, at, value) {
      for (const { name, type, offset } of placed) type.write(view, at + offset, value[name]);
    },
  };
}

const MAX_SEATS = 6;
const bySeat = array(i32, MAX_SEATS);

export const point = array(f64, 2) as Type<[number, number]>;
export const bitboard = array(u64, 4);
export const bitboardInHalves = array(i32, 8);
export const state = struct({
  key: u64,
  players: i32,
  size: i32,
  isStar: i32,
  turn: i32,
  moveNumber: i32,
  plies: i32,
  isOver: i32,
  awaitsLastReply: i32,
  isJumpForced: i32,
  movesMade: bySeat,
  partners: bySeat,
  hasFinished: bySeat,
  distancesToGo: bySeat,
});
export const outcome = struct({ winners: i32, places: bySeat, reason: ascii(16) });
export const perftOptions = struct({ threads: i32, hashMb: i32, shouldStop: i32, context: i32 });
export const playoutOptions = struct({ seed: u64, shouldStop: i32, context: i32 });
export const engineOptions = struct({
  seed: u64,
  threads: i32,
  hashMb: i32,
  level: i32,
  isClassic: i32,
  weights: i32,
  weightsSize: i32,
  tablePath: i32,
});
export const score = struct({ expectation: f64, lead: i32, pliesToEnd: i32 });
export const bookMove = struct({
  score,
  name: i32,
  move: i32,
  hasScore: i32,
  games: i32,
  wins: i32,
  draws: i32,
  losses: i32,
  isMirrorImage: i32,
});
export const line = struct({ score, pv: i32, length: i32 });
export const result = struct({ nodes: u64, seconds: f64, move: i32, depth: i32, lines: i32, lineCount: i32 });
export const search = struct({
  seconds: f64,
  nodes: u64,
  clock: f64,
  increment: f64,
  overhead: f64,
  hasClock: i32,
  movesToGo: i32,
  depth: i32,
  isInfinite: i32,
  lines: i32,
  moveCount: i32,
  moves: i32,
  onProgress: i32,
  shouldStop: i32,
  context: i32,
});
export const reviewedMove = struct({
  played: line,
  best: line,
  cost: f64,
  loss: i32,
  mark: i32,
  seat: i32,
  number: i32,
});
export const review = struct({ seconds: f64, nodes: u64, onProgress: i32, shouldStop: i32, context: i32, depth: i32 });
export const report = struct({ accuracy: array(f64, MAX_SEATS), moves: i32, moveCount: i32 });
export const performance = struct({ errorRate: f64, accuracy: f64, level: i32 });
export const ending = struct({ winners: i32, seat: i32, reason: ascii(16) });

export function seatsIn(bits: number): number[] {
  return [0, 1, 2, 3, 4, 5].filter((seat) => (bits >> seat) & 1);
}
