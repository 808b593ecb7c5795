import { ask } from "../api.js";
import { openDialog, showError } from "../dialog.js";
import { byId, download, html, onClicks, refill } from "../dom.js";
import { counted } from "../words.js";
import { titleOf } from "./card.js";
import { recordedNames, recordOf } from "./state.js";
import { mainLine } from "./tree.js";

/** The dialog that lists the library's games. */
export class Shelf {
  #library;
  #info;
  #page;
  #deleted = new Map(); // their texts, until the dialog is opened again

  /** `page` has `show(game)`, `renameShown(name)` and `leaveShown()`. */
  constructor(library, info, page) {
    [this.#library, this.#info, this.#page] = [library, info, page];
    onClicks({ "shelf-export": () => this.#guarded(() => this.exportAll()) });
  }

  open() {
    this.#deleted.clear();
    this.#draw();
    openDialog(byId("shelf"));
  }

  exportAll() {
    return this.#export(
      "games",
      this.#library.list().flatMap(({ game }) => game ?? []),
    );
  }

  async #export(name, games) {
    const texts = [];
    for (const game of games) texts.push((await ask("save", recordOf(game, this.#info))).text);
    download(`${name}.halma`, texts.join("\n"), "application/octet-stream");
  }

  async #guarded(action) {
    try {
      showError(byId("shelf"), null);
      await action();
    } catch (error) {
      showError(byId("shelf"), error);
    }
  }

  #button(id, label, action) {
    const key = `${label === "Bring back" ? "Delete" : label}-${id}`;
    return html("button", { type: "button", "data-key": key, click: () => this.#guarded(action) }, label);
  }

  #draw() {
    const entries = this.#library.list();
    const gone = [...this.#deleted].map(([id, text]) => {
      const restore = () => {
        this.#library.put(id, text);
        this.#deleted.delete(id);
        this.#draw();
      };
      return html("li", {}, html("span", {}, "A game has been deleted."), this.#button(id, "Bring back", restore));
    });
    refill(byId("shelf-games"), [...gone, ...entries.map((entry) => this.#row(entry))]);
    byId("shelf-export").hidden = !entries.some(({ game }) => game);
  }

  #row({ id, game, fault, isShown }) {
    const remove = this.#button(id, "Delete", async () => {
      if (isShown) await this.#page.leaveShown();
      this.#deleted.set(id, this.#library.text(id));
      this.#library.put(id, null);
      this.#draw();
    });
    if (fault) return html("li", {}, html("span", {}, `This game cannot be opened: ${fault}`), remove);

    const change = ({ target: { value } }) =>
      isShown ? this.#page.renameShown(value.trim()) : this.#library.rename(id, value.trim());
    const name = html("input", {
      value: game.name,
      placeholder: titleOf(game, this.#info),
      "aria-label": "Name of the game",
      change,
    });
    const players = recordedNames(game, this.#info).map(([, player]) => player);
    const facts = [
      game.tags.Date,
      game.variant,
      counted(mainLine(game.tree).length, "ply", "plies"),
      [...new Set(players)].join(" – "),
    ];
    const reopen = async () => {
      if (!isShown) await this.#page.show(this.#library.list().find((entry) => entry.id === id)?.game ?? game);
      byId("shelf").close();
    };
    const current = () => this.#library.list().flatMap((entry) => (entry.id === id ? [entry.game] : []));
    return html(
      "li",
      { "aria-current": isShown && "true" },
      html("span", {}, name, html("small", {}, facts.filter(Boolean).join(" · "))),
      this.#button(id, "Open", reopen),
      this.#button(id, "Export", () => this.#export(game.variant.split(",")[0], current())),
      remove,
    );
  }
}
