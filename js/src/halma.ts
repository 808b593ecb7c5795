// The entry of the package.
import * as api from "./api.js";
import * as checks from "./checks.js";
import { setModule } from "./core.js";
import { FileError } from "./errors.js";
import { files, move, readFile, WASM } from "./files.js";

export * from "./api.js";

export type Halma = typeof api;

/** For files that you serve from another place than the package. */
export interface LoadOptions {
  /** Where halma.wasm is. */
  wasm?: string | URL;
  /** The folder of the weights. */
  weights?: string | URL;
}

let loading: Promise<Halma> | undefined;

async function start({ wasm, weights }: LoadOptions): Promise<Halma> {
  files.moved.clear();
  if (wasm) move(WASM, wasm);
  if (weights) move("weights/", String(weights).replace(/\/?$/, "/"));
  const module = await WebAssembly.compile(await readFile(WASM)).catch((error: Error) => {
    throw new FileError(`${wasm ?? WASM} is damaged, or needs a newer WebAssembly: ${error.message}`);
  });
  setModule(module);
  return api;
}

/** Makes the module ready, once. Its classes can then be taken from the result, or imported. */
export async function load(options: LoadOptions = {}): Promise<Halma> {
  checks.options("the options of load", options, ["wasm", "weights"]);
  loading ??= start(options).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
