// The entry of the package.
import * as api from "./api.js";
import * as checks from "./checks.js";
import { setSource } from "./core.js";
import { FileError } from "./errors.js";
import { pageAddress, read } from "./platform.js";

export * from "./api.js";

export type Halma = typeof api;

/** For files that do not lie beside this one, as may happen in a bundle. */
export interface LoadOptions {
  /** Where halma.wasm is. */
  wasm?: string | URL;
  /** The folder of the weights. */
  weights?: string | URL;
}

let loading: Promise<Halma> | undefined;

async function start({ wasm, weights }: LoadOptions): Promise<Halma> {
  const url = wasm ? new URL(wasm, pageAddress()) : new URL("./halma.wasm", import.meta.url);
  const module = await WebAssembly.compile(await read(url)).catch((error: Error) => {
    throw new FileError(`${url} is damaged, or needs a newer WebAssembly: ${error.message}`);
  });
  setSource({ module, weights: weights && new URL(String(weights).replace(/\/?$/, "/"), pageAddress()).href });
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
