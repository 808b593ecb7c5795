import { ask } from "../api.js";
import { openDialog, showError } from "../dialog.js";
import { byId, html, onClicks, refill } from "../dom.js";
import { Task } from "../task.js";
import { moveCount, t } from "../words.js";
import { presetOf, titleOf } from "./card.js";
import { exportGames, importGames } from "./collection.js";
import { inWords } from "./opening.js";
import { showPersistence } from "./persistence.js";
import { thumbnail } from "./presets.js";
import { ending } from "./results.js";
import { gameOf, nameOf, ownSeat, resultOf } from "./state.js";
import { mainLine } from "./tree.js";
import { GAMES_IN_A_TREND, showTrend } from "./trend.js";

// The list may hold a game that the back end refuses, and only opening it has to say so.
const lastPosition = (game) => ask("position", gameOf(game)).catch(() => null);

async function showStanding(row, game) {
  const position = await lastPosition(game);
  if (!position) return;
  const words = resultOf(game, position) ? ending(game, position).title : t("Not finished");
  row.querySelector(".standing").textContent = words;
  row.querySelector(".thumbnail").replaceChildren(await thumbnail(game.variant, position.pieces, game.flipped));
}

function partOf({ kind, game: { tree }, head }) {
  const { move = t("the start"), comment } = tree[head];
  if (kind === "line") return t("{count|# move|# moves} from {move} on", { count: tree.length - head, move });
  if (kind === "comment") return t("the comment at {move}, “{comment}”", { move, comment: comment.slice(0, 60) });
  return t("the result after {move}", { move });
}

/** The dialog that lists the library's games, and what is in its bin. */
export class GameList {
  #library;
  #page;
  #trend = new Task((error) => showError(byId("shelf"), error));
  #games = new WeakMap(); // by row
  #rowsInSight = new IntersectionObserver((changes) => {
    for (const { target } of changes.filter(({ isIntersecting }) => isIntersecting)) {
      this.#rowsInSight.unobserve(target);
      showStanding(target, this.#games.get(target)).catch((error) => showError(byId("shelf"), error));
    }
  });

  /** `page` has `show(game)`, `renameShown(name)`, `start(variant, level)` and its `deleting`. */
  constructor(library, page) {
    [this.#library, this.#page] = [library, page];
    const file = byId("shelf-file");
    onClicks({
      "shelf-export": () => this.#guarded(() => this.exportAll()),
      "shelf-import": () => file.click(),
      "bin-empty": () => this.#guarded(() => this.#emptyBin()),
    });
    file.addEventListener("change", () => {
      const [chosen] = file.files;
      file.value = ""; // so that the same file can be chosen again
      if (chosen) this.#guarded(() => this.importAll(chosen));
    });
    addEventListener("storage", () => byId("shelf").open && !document.activeElement.matches("input") && this.#draw());
    if (library.list().length) showPersistence();
  }

  open(news = "") {
    byId("shelf-news").textContent = news;
    this.#draw();
    openDialog(byId("shelf"));
  }

  exportAll() {
    const games = this.#library.list().flatMap(({ game }) => game ?? []);
    return exportGames("games", games);
  }

  async importAll(file, query) {
    this.open(await importGames(file, this.#library, query));
  }

  #emptyBin() {
    const ids = this.#library.bin.list().map(({ id }) => id);
    if (confirm(t("Delete {count|# entry|# entries} for good?", { count: ids.length }))) this.#library.purge(ids);
    this.#draw();
  }

  async #guarded(action) {
    try {
      showError(byId("shelf"), null);
      byId("shelf-news").textContent = "";
      await action();
    } catch (error) {
      showError(byId("shelf"), { message: inWords(error.message) });
    }
  }

  #button(key, label, action) {
    const attributes = { type: "button", "data-key": key, "data-once": true };
    return html("button", { ...attributes, click: () => this.#guarded(action) }, label);
  }

  #draw() {
    const [entries, deleted] = [this.#library.list(), this.#library.bin.list()];
    this.#rowsInSight.disconnect();
    refill(
      byId("shelf-games"),
      entries.map((entry) => this.#row(entry)),
    );
    refill(
      byId("bin-entries"),
      deleted.map((entry) => this.#binRow(entry)),
    );
    byId("shelf-export").hidden = !entries.some(({ game }) => game);
    byId("bin").hidden = !deleted.length;
    const own = entries.flatMap(({ game }) => (game && ownSeat(game) !== null ? [game] : []));
    this.#trend.keep(
      own.map(({ key, updated }) => [key, updated]),
      (signal) => this.#drawTrend(own, signal),
    );
  }

  async #drawTrend(games, signal) {
    const finished = [];
    for (const game of games) {
      const position = await lastPosition(game);
      signal.throwIfAborted();
      const result = position && resultOf(game, position);
      if (result && finished.push({ game, result }) === GAMES_IN_A_TREND) break;
    }
    const play = async (level) => {
      await this.#page.start(finished[0].game.variant, level);
      byId("shelf").close();
    };
    showTrend(finished, (level) => this.#guarded(() => play(level)));
  }

  #facts(game, size = moveCount(Math.ceil(mainLine(game.tree).length / game.levels.length))) {
    const players = game.levels.flatMap((level, seat) =>
      level ? t("Level {level}", { level }) : nameOf(game, seat) || [],
    );
    const facts = [game.tags.Date, game.name && titleOf(game), size, [...new Set(players)].join(" – ")];
    return html("small", {}, facts.filter(Boolean).join(" · "));
  }

  #binRow(entry) {
    const { game, fault = t("it is gone") } = entry.kind || entry.fault ? entry : this.#library.entry(entry.id);
    const restore = this.#button(`restore-${entry.id}`, t("Bring back"), async () => {
      await this.#page.deleting.undo(entry.id);
      this.#draw();
    });
    if (!game)
      return html(
        "li",
        {},
        html("span", {}, t("This cannot be opened: {reason}", { reason: fault })),
        !entry.fault && restore,
      );
    const name = game.name || titleOf(game);
    const words = entry.kind ? [`${name}: ${partOf(entry)}`, this.#facts(game, "")] : [name, this.#facts(game)];
    return html("li", {}, html("span", {}, html("strong", {}, words[0]), words[1]), restore);
  }

  #row({ key, game, fault }) {
    const [library, isShown] = [this.#library, key === this.#library.shownKey];
    const remove = this.#button(`delete-${key}`, t("Delete"), async () => {
      await this.#page.deleting.game(key);
      this.#draw();
    });
    if (fault) return html("li", {}, html("span", {}, t("This cannot be opened: {reason}", { reason: fault })), remove);

    const current = () => library.entry(key).game ?? game;
    const rename = (name) =>
      isShown ? this.#page.renameShown(name) : library.put(key, { ...current(), name }, current().updated);
    const name = html("input", {
      value: game.name,
      placeholder: titleOf(game),
      "aria-label": t("Name of the game"),
      input: (event) => rename(event.target.value.trim()),
    });
    const reopen = async () => {
      if (!isShown) await this.#page.show(current());
      byId("shelf").close();
    };
    const row = html(
      "li",
      { "aria-current": isShown && "true", "data-variant": game.variant },
      html("div", { class: "thumbnail", "aria-hidden": "true" }),
      html("span", {}, name, html("strong", { class: "standing" }), this.#facts(game)),
      html(
        "div",
        { class: "row" },
        this.#button(`open-${key}`, t("Open"), reopen),
        this.#button(`export-${key}`, t("Export"), () => exportGames(presetOf(game.variant), [current()])),
        remove,
      ),
    );
    this.#games.set(row, game);
    this.#rowsInSight.observe(row);
    return row;
  }
}
