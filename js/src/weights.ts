import { shared, source } from "./core.js";
import { Game } from "./game.js";
import { read, readNow } from "./platform.js";
import type { Rules } from "./rules.js";

const fetched = new Map<string, Uint8Array>();

/** @internal */
export function weightsName(game: Game): string {
  return shared().text("halma_js_weights_name", game.twin());
}

function address(name: string): URL {
  const folder = source().weights;
  return folder ? new URL(name, folder) : new URL(`./weights/${name}`, import.meta.url);
}

/** @internal A damaged download is not kept, so `use` has to check it. */
export function withWeights<T>(name: string, use: (weights: Uint8Array) => T): T {
  const weights = fetched.get(name) ?? readNow(address(name));
  fetched.delete(name);
  const result = use(weights);
  fetched.set(name, weights);
  return result;
}

/** Fetches a variant's weights now. Otherwise its first search does, and a page has to wait for that. */
export async function loadWeights(variant: string | Rules): Promise<void> {
  const name = weightsName(new Game(variant));
  if (!fetched.has(name)) fetched.set(name, await read(address(name)));
}
