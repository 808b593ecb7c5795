import { readFile, readFileNow } from "./files.js";
import { Rules } from "./rules.js";

const fetched = new Map<string, Uint8Array>();

/** @internal A damaged download is not kept, so `use` has to check it. */
export function withWeights<T>(path: string, use: (weights: Uint8Array) => T): T {
  const weights = fetched.get(path) ?? readFileNow(path);
  fetched.delete(path);
  const result = use(weights);
  fetched.set(path, weights);
  return result;
}

/** Fetches a variant's weights now. Otherwise its first search does, and a page has to wait for that. */
export async function loadWeights(variant: string | Rules): Promise<void> {
  const path = new Rules(variant).tables().weights;
  if (!fetched.has(path)) fetched.set(path, await readFile(path));
}
