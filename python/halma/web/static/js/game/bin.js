// What has been deleted, until the player empties it. A deleted game stays where it is, and an entry under its key
// hides it. A deleted part of a game is a `game` of its own: the way to the node `head`, and what was taken from there.

import { unwrapped, wrapped } from "../storage.js";
import { contentOf, newId, reshaped } from "./state.js";
import { excerpt, lineTo, merged, siblingsOf } from "./tree.js";

const FORMAT = 1;

/** The changes that put a part back into its game, whatever has become of that since. */
export const withPart = (state, { game, head, place }) => reshaped(state, merged(state.tree, game.tree, head, place));

export class Bin {
  #storage;

  constructor(storage) {
    this.#storage = storage;
  }

  has(id) {
    return Boolean(this.#storage.text(id));
  }

  /** It has its `id`, the time at which it was `deleted`, and for a part its `kind` and the `key` of its game. */
  entry(id) {
    try {
      return { ...unwrapped(FORMAT, this.#storage.text(id)), id };
    } catch (error) {
      return { id, fault: error.message };
    }
  }

  /** The latest first. */
  list() {
    const entries = this.#storage.ids().map((id) => this.entry(id));
    return entries.sort((one, other) => (other.deleted ?? 0) - (one.deleted ?? 0));
  }

  addGame(key) {
    this.#put(key, {});
  }

  /** The node's line, or else these `notes` of it. Gives the entry's id. */
  addPart(key, state, node, notes) {
    const { tree } = state;
    const [kind = "line"] = Object.keys(notes ?? {});
    const game = { ...contentOf(state), tree: excerpt(tree, node, notes) };
    const [head, place] = [lineTo(tree, node).length, siblingsOf(tree, node).indexOf(node)];
    return this.#put(newId(), { kind, key, game, head, place });
  }

  remove(id) {
    if (this.has(id)) this.#storage.put(id, null);
  }

  #put(id, entry) {
    this.#storage.put(id, wrapped(FORMAT, { ...entry, deleted: Date.now() }));
    return id;
  }
}
