// Every game, each under a key of its own. A tab only notes which one it shows, and where.

import { notify } from "../notice.js";
import { KeyedStorage, read, STORAGES, TabStorage, unwrapped, wrapped, write } from "../storage.js";
import { t } from "../words.js";
import { Bin } from "./bin.js";
import { askToPersist } from "./persistence.js";
import { declared } from "./results.js";
import { atEnd, contentOf, gameOf, newGame, newId } from "./state.js";
import { along, childrenOf, endOf, merged } from "./tree.js";

const FORMAT = 2;
// A game's `writes` has, for the latest tabs, the number of the last write that it includes.
const TAB = newId();
const TABS_REMEMBERED = 8;
const ONLY_GAME = "halma.game"; // of format 1, which kept one line of one game

function migrated({ variant, fen, moves, comments, tags, result, levels, seconds, flipped, paused, ply, ...view }) {
  const tree = [{}, ...moves.map((move, parent) => ({ parent, move }))];
  for (const [after, comment] of Object.entries(comments)) tree[after].comment = comment;
  const game = { ...newGame({ variant, fen, levels, seconds, flipped }), tags, paused, ...declared({ tree }, result) };
  return { ...game, at: ply, analysing: view.analysing, sound: view.sound };
}

/** The same for the same game, in whatever order its fields have come. */
const fingerprint = (game) =>
  JSON.stringify(Object.entries(contentOf(game)).sort(([one], [other]) => one.localeCompare(other)));

function isBlank({ tree, fen, name, tags: { Date: date, ...tags } }) {
  return (
    tree.length === 1 && !tree[0].comment && !tree[0].result && !fen && !name && !Object.values(tags).some(Boolean)
  );
}

/** Each opening gets an `id` of its own. */
function gameIn(stored, key) {
  const game = unwrapped(FORMAT, stored);
  childrenOf(game.tree);
  return { ...newGame(game), ...game, key, stored, at: endOf(game.tree) };
}

export class Library {
  bin;
  #games;
  #tab = new TabStorage("tab");
  #shown = null; // `{ id, key, text, fingerprint }` of what this tab last read or wrote, and the number `written`
  #writes = 0;

  /** `rescue` exports every game. */
  constructor(rescue) {
    const offer = { label: t("Export all"), accept: rescue, lasting: true };
    const warn = () =>
      notify(t("The browser’s storage is full or blocked, so this lasts only while the page is open."), offer);
    const deleted = new KeyedStorage("bin", warn);
    [this.#games, this.bin] = [new KeyedStorage("games", warn), new Bin(deleted)];
    addEventListener("beforeunload", (event) => {
      const isWorthKeeping = (text) => !isBlank(unwrapped(FORMAT, text));
      if (deleted.unstored.size || [...this.#games.unstored.values()].some(isWorthKeeping)) event.preventDefault();
    });
  }

  /** The key of the game that this tab shows. */
  get shownKey() {
    return this.#shown?.key;
  }

  has(key) {
    return Boolean(this.#games.text(key));
  }

  /** One that cannot be read has a `fault` in place of its `game`, and one that is not there has neither. */
  entry(key) {
    try {
      const text = this.#games.text(key);
      return { key, game: text ? gameIn(text, key) : undefined };
    } catch (error) {
      return { key, fault: error.message };
    }
  }

  /** The latest first, without those in the bin. */
  list() {
    const entries = this.#games.ids().flatMap((key) => (this.bin.has(key) ? [] : [this.entry(key)]));
    const worthListing = entries.filter(({ game, fault }) => fault || (game && !isBlank(game)));
    return worthListing.sort((one, other) => (other.game?.updated ?? 0) - (one.game?.updated ?? 0));
  }

  /** Tells whether the browser has taken it. */
  put(key, game, updated = Date.now()) {
    if (!isBlank(game)) askToPersist();
    this.bin.remove(key);
    const others = Object.entries(game.writes).filter(([tab]) => tab !== TAB);
    const writes = Object.fromEntries([...others.slice(-TABS_REMEMBERED), [TAB, ++this.#writes]]);
    return this.#games.put(key, wrapped(FORMAT, { ...contentOf(game), updated, writes }));
  }

  /** The one way in which anything goes for good. */
  purge(ids) {
    for (const id of ids.filter((one) => this.bin.has(one))) {
      this.#games.put(id, null);
      this.bin.remove(id);
    }
  }

  recall() {
    const adopted = this.#adoptOnlyGame();
    if (adopted) return adopted;
    const { id, at, following, ...view } = this.#tab.recall();
    if (!this.has(id) || this.bin.has(id)) return {};
    const game = gameIn(this.#games.text(id), id);
    // A new tab may show a game that another is playing.
    return { ...game, ...view, at: at < game.tree.length ? at : game.at, following: following || !this.#tab.isOwn };
  }

  /** What another tab has made of the game: the `changes` that show it, and `accept(state)` for when they are shown. */
  news(state) {
    const shown = this.#shown;
    if (state.id !== shown?.id) return null;
    const { game, fault } = [shown.text, null].includes(this.#games.text(shown.key)) ? {} : this.entry(shown.key);
    if (fault) shown.key = newId(); // it is left alone, and this tab goes on with a copy
    if (!game) return null;
    // Storage reaches other tabs with a delay, so one may have written without having seen what this one wrote.
    const hasCrossed = (game.writes[TAB] ?? 0) < shown.written;
    const { tree } = hasCrossed ? merged(game.tree, state.tree) : game;
    const at = atEnd(state) ? endOf(tree) : along(tree, gameOf(state).moves).at(-1);
    const accept = (now) => {
      Object.assign(shown, { text: game.stored, fingerprint: fingerprint(game), written: 0 });
      if (hasCrossed) this.keep(now);
    };
    return { changes: { ...game, id: state.id, tree, at, following: true }, accept };
  }

  keep(state) {
    const { id, at, undone, following, analysing, exploring, coaching, sound } = state;
    if (id !== this.#shown?.id) this.#turnTo(state);
    const [shown, now] = [this.#shown, fingerprint(state)];
    if (now !== shown.fingerprint && !this.news(state)) {
      this.put(shown.key, state);
      Object.assign(shown, { text: this.#games.text(shown.key), fingerprint: now, written: this.#writes });
    }
    this.#tab.keep({ id: shown.key, at, undone, following, analysing, exploring, coaching, sound });
  }

  #turnTo({ id, key, stored }) {
    const old = this.#shown;
    const isLeftBlank = old?.text && old.text === this.#games.text(old.key) && isBlank(unwrapped(FORMAT, old.text));
    if (isLeftBlank && old.key !== key) this.#games.put(old.key, null);
    const text = key ? stored : this.#games.text(id);
    this.#shown = { id, key: key ?? id, text, fingerprint: text && fingerprint(gameIn(text)) };
  }

  /** The old key goes only once its game is safe under a new one. */
  #adoptOnlyGame() {
    const texts = [...new Set(STORAGES.map((storage) => read(storage, ONLY_GAME)).filter(Boolean))];
    const adopted = texts.flatMap((text) => {
      try {
        const state = migrated(unwrapped(1, text));
        if (!this.put(state.id, state)) return [state];
        for (const storage of STORAGES) if (read(storage, ONLY_GAME) === text) write(storage, ONLY_GAME, null);
        return [state];
      } catch (error) {
        notify(t("An earlier game could not be restored: {reason}", { reason: error.message }));
        return [];
      }
    });
    return adopted[0];
  }
}
