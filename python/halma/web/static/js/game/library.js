// Every game, each under a key of its own. A tab only notes which one it shows, and where.

import { notify } from "../notice.js";
import { keys, read, Slot, STORAGES, unwrapped, wrapped, write } from "../storage.js";
import { declared, newGame, newId } from "./state.js";
import { childrenOf, endOf } from "./tree.js";

const FORMAT = 2;
const PREFIX = "halma.games.";
const ONLY_GAME = "halma.game"; // of format 1, which kept one line of one game

function migrated({ variant, fen, moves, comments, tags, result, levels, seconds, flipped, paused, ply, ...view }) {
  const tree = [{}, ...moves.map((move, parent) => ({ parent, move }))];
  for (const [after, comment] of Object.entries(comments)) tree[after].comment = comment;
  const game = { ...newGame({ variant, fen, levels, seconds, flipped }), tags, paused, ...declared({ tree }, result) };
  return { ...game, at: ply, analysing: view.analysing, sound: view.sound };
}

/** The state without what belongs to one tab or one moment. */
const contentOf = ({ id, key, at, undone, retry, analysing, sound, updated, ...game }) => game;

const stamped = (game) => wrapped(FORMAT, { ...game, updated: Date.now() });

const isBlank = ({ tree, fen, name }) => tree.length === 1 && !tree[0].comment && !tree[0].result && !fen && !name;

export class Library {
  #tab = new Slot("tab", null);
  #unstored = new Map(); // texts that the browser has refused, by game
  #shown = null; // `{ id, key, content, text }`: what this tab last read or wrote
  #rescue;

  /** `rescue` exports every game. */
  constructor(rescue) {
    this.#rescue = rescue;
    addEventListener("beforeunload", (event) => {
      const isWorthKeeping = (text) => !isBlank(unwrapped(FORMAT, text));
      if ([...this.#unstored.values()].some(isWorthKeeping)) event.preventDefault();
    });
  }

  /** The latest first. One that cannot be read has a `fault` in place of its `game`. */
  list() {
    const stored = keys("localStorage").flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
    const entries = [...new Set([...stored, ...this.#unstored.keys()])].map((id) => {
      try {
        return { id, game: this.#game(id), isShown: id === this.#shown?.key };
      } catch (error) {
        return { id, fault: error.message };
      }
    });
    const worthListing = entries.filter(({ game }) => !game || !isBlank(game));
    return worthListing.sort((one, other) => (other.game?.updated ?? 0) - (one.game?.updated ?? 0));
  }

  recall() {
    const adopted = this.#adoptOnlyGame();
    if (adopted) return adopted;
    const { id, at, ...view } = this.#tab.recall();
    if (!this.text(id)) return {};
    const game = this.#game(id);
    return { ...game, ...view, at: at < game.tree.length ? at : game.at };
  }

  keep(state) {
    const { id, key, at, undone, analysing, sound } = state;
    const game = contentOf(state);
    const content = JSON.stringify(game);
    if (id !== this.#shown?.id) this.#turnTo(id, key ?? id);
    const shown = this.#shown;
    if (content !== shown.content) {
      if (this.text(shown.key) && this.text(shown.key) !== shown.text) {
        shown.key = newId();
        notify("Another tab has changed this game, so this one goes on as a copy.");
      }
      Object.assign(shown, { content, text: stamped(game) });
      this.put(shown.key, shown.text);
    }
    this.#tab.keep({ id: shown.key, at, undone, analysing, sound });
  }

  text(id) {
    return this.#unstored.get(id) ?? read("localStorage", PREFIX + id);
  }

  /** Null deletes the game. Tells whether the browser has taken it. */
  put(id, text) {
    const isStored = write("localStorage", PREFIX + id, text);
    if (!isStored && text !== null && !this.#unstored.has(id)) {
      const offer = { label: "Export all", accept: this.#rescue, lasting: true };
      notify("The browser’s storage is full or blocked, so this game lasts only while the page is open.", offer);
    }
    if (isStored || text === null) this.#unstored.delete(id);
    else this.#unstored.set(id, text);
    return isStored;
  }

  rename(id, name) {
    this.put(id, wrapped(FORMAT, { ...unwrapped(FORMAT, this.text(id)), name }));
  }

  /** Each opening gets an `id` of its own, so that it is never taken for a copy that this tab has made. */
  #game(id) {
    const game = unwrapped(FORMAT, this.text(id));
    childrenOf(game.tree);
    return { ...newGame(game), ...game, key: id, at: endOf(game.tree) };
  }

  #turnTo(id, key) {
    const old = this.#shown;
    if (old?.text && old.text === this.text(old.key) && isBlank(unwrapped(FORMAT, old.text))) this.put(old.key, null);
    this.#shown = { id, key, text: this.text(key) };
    if (!this.#shown.text) return;
    this.#shown.content = JSON.stringify(contentOf(unwrapped(FORMAT, this.#shown.text)));
  }

  /** The old key goes only once its game is safe under a new one. */
  #adoptOnlyGame() {
    const texts = [...new Set(STORAGES.map((storage) => read(storage, ONLY_GAME)).filter(Boolean))];
    const adopted = texts.flatMap((text) => {
      try {
        const state = migrated(unwrapped(1, text));
        if (!this.put(state.id, stamped(contentOf(state)))) return [state];
        for (const storage of STORAGES) if (read(storage, ONLY_GAME) === text) write(storage, ONLY_GAME, null);
        return [state];
      } catch (error) {
        notify(`An earlier game could not be restored: ${error.message}`);
        return [];
      }
    });
    return adopted[0];
  }
}
