import { shared } from "./core.js";

export type { BookMove } from "./book.js";
export { Book, loadBook } from "./book.js";
export type { SvgParts } from "./describe.js";
export { describe, svgParts } from "./describe.js";
export type { Clock, EngineOptions, Limits, ReviewOptions, SearchOptions } from "./engine.js";
export { Engine, review } from "./engine.js";
export { ArgumentError, FenError, FileError, HalmaError, MoveError, StateError, VariantError } from "./errors.js";
export type { GameJSON, Move, Outcome, PerftOptions, PlayoutOptions } from "./game.js";
export { Game } from "./game.js";
export type { Declaration, RecordNode, Result } from "./record.js";
export { dumps, GameRecord as Record, loads, readRecords } from "./record.js";
export type { Line, Review, ReviewedMove, Score, SearchResult } from "./results.js";
export { Rules, variants } from "./rules.js";
export { loadWeights } from "./weights.js";
export type { InWorker } from "./worker-engine.js";
export { WorkerEngine } from "./worker-engine.js";

/** Such as "0.1.0". */
export function version(): string {
  return shared().readText(shared().functions.halma_version());
}

/** The bytes of WebAssembly memory that games share. Engines and records have their own besides. */
export function memoryBytes(): number {
  return shared().bytesOfMemory;
}
