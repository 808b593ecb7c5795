// The games that a new or an opened one has replaced, until the player empties it.

import { byId, html, onClicks } from "../dom.js";
import { notify } from "../notice.js";
import { KeyedStorage, unwrapped, wrapped } from "../storage.js";
import { language, t } from "../words.js";

const FORMAT = 1;

export class Bin {
  #storage = new KeyedStorage("basilinda-bin", () =>
    notify(t("The browser’s storage is full or blocked, so the bin will not last.")),
  );
  #reopen;
  #isReopening = false;

  /** `reopen(state)` shows a game again, and tells whether it could. */
  constructor(reopen) {
    this.#reopen = reopen;
    onClicks({ "battle-bin-empty": () => this.#empty() });
    addEventListener("storage", () => this.#draw());
    this.#draw();
  }

  /** Its id is the time, which keeps the entries in order. */
  add(state) {
    if (!state.battles.length && !state.sealed.some(Boolean)) return;
    let id = Date.now();
    while (this.#storage.text(id)) ++id;
    this.#storage.put(String(id), wrapped(FORMAT, state));
    notify(t("The last game is in the bin."), { label: t("Bring back"), accept: () => this.#bringBack(String(id)) });
    this.#draw();
  }

  async #bringBack(id) {
    const text = this.#storage.text(id);
    if (!text || this.#isReopening) return; // a second press would put a copy of the game in the bin
    this.#isReopening = true;
    try {
      if (await this.#reopen(unwrapped(FORMAT, text))) this.#storage.put(id, null);
    } finally {
      this.#isReopening = false;
      this.#draw();
    }
  }

  #empty() {
    const ids = this.#storage.ids();
    if (confirm(t("Delete {count|# entry|# entries} for good?", { count: ids.length })))
      for (const id of ids) this.#storage.put(id, null);
    this.#draw();
  }

  #row(id) {
    try {
      const { battles } = unwrapped(FORMAT, this.#storage.text(id));
      const name = `${t("{count|# battle|# battles}", { count: battles.length })}, ${new Date(Number(id)).toLocaleString(language)}`;
      // The second half of a double click would meet the next row.
      const click = ({ detail }) => detail < 2 && this.#bringBack(id);
      return html(
        "li",
        { class: "row" },
        html("span", {}, name),
        html("button", { type: "button", click }, t("Bring back")),
      );
    } catch (error) {
      return html("li", {}, t("This cannot be opened: {reason}", { reason: error.message }));
    }
  }

  #draw() {
    const ids = this.#storage.ids().sort().reverse();
    byId("battle-bin").hidden = !ids.length;
    byId("battle-bin-list").replaceChildren(...ids.map((id) => this.#row(id)));
  }
}
