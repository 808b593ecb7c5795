import { isShowing, notify } from "../notice.js";
import { t } from "../words.js";
import { withPart } from "./bin.js";
import { newGame, newId } from "./state.js";

const WORDS = {
  line: t("It is in the bin, under Games."),
  result: t("The result has been taken back."),
};

/** Moves things into the bin and out of it, whether or not their game is shown. */
export class Deleting {
  #library;
  #store;
  #offered = []; // the entries that the notice brings back

  constructor(library, store) {
    [this.#library, this.#store] = [library, store];
  }

  async game(key) {
    if (key === this.#library.shownKey) await this.#store.attempt((state) => newGame({ ...state, fen: null }));
    this.#library.bin.addGame(key);
  }

  /** Keeps what a change has just taken from the shown game, which was `before`: the node's line, or these `notes`. */
  part(before, node, notes) {
    const { bin, shownKey } = this.#library;
    const id = bin.addPart(shownKey, before, node, notes);
    const words = WORDS[bin.entry(id).kind];
    if (!words) return;
    const ids = isShowing(words) ? [id, ...this.#offered] : [id];
    this.#offered = ids;
    const accept = async () => {
      for (const one of ids) await this.undo(one).catch((error) => this.#store.report(error));
    };
    notify(words, { label: t("Bring back"), accept });
  }

  async undo(id) {
    const library = this.#library;
    const entry = library.bin.entry(id);
    if (entry.kind && entry.key === library.shownKey) {
      await this.#store.attempt((state) => withPart(state, entry));
    } else if (entry.kind) {
      const { game = { ...newGame(entry.game), ...entry.game, tree: [{}] }, fault } = library.entry(entry.key);
      library.put(fault ? newId() : entry.key, { ...game, ...withPart(game, entry) });
    }
    library.bin.remove(id);
  }
}
