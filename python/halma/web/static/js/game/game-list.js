import { openDialog, showError } from "../dialog.js";
import { byId, html, onClicks, refill } from "../dom.js";
import { moveCount, t } from "../words.js";
import { titleOf } from "./card.js";
import { exportGames, importGames } from "./collection.js";
import { inWords } from "./opening.js";
import { showPersistence } from "./persistence.js";
import { recordedNames } from "./records.js";
import { mainLine } from "./tree.js";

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

  /** `page` has `show(game)`, `renameShown(name)` and its `deleting`. */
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
  }

  #facts(game, size = moveCount(Math.ceil(mainLine(game.tree).length / game.levels.length))) {
    const players = recordedNames(game).map(([, player]) => player);
    const facts = [game.tags.Date, game.variant, size, [...new Set(players)].join(" – ")];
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
    return html(
      "li",
      { "aria-current": isShown && "true" },
      html("span", {}, name, this.#facts(game)),
      this.#button(`open-${key}`, t("Open"), reopen),
      this.#button(`export-${key}`, t("Export"), () => exportGames(game.variant.split(",")[0], [current()])),
      remove,
    );
  }
}
