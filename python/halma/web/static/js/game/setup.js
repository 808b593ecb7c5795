import { ask } from "../api.js";
import { onSubmit, openDialog, showError } from "../dialog.js";
import { byId, choices, html } from "../dom.js";
import { chip, levelPairs, seatMenu } from "../seats.js";
import { counted } from "../words.js";

const SECONDS = [0.2, 0.5, 1, 2, 5, 10, 30];

/** The dialog for a new game. `start` gets `{ variant, fen, levels, seconds, flipped }`. */
export class Setup {
  #info;
  #levels = [];

  constructor(info, start) {
    this.#info = info;
    const describe = ({ name, title, board, players, pieces }) => [name, `${title} · ${board}, ${players} × ${pieces}`];
    byId("setup-preset").append(...choices(info.variants.map(describe)));
    for (const id of ["setup-preset", "setup-options"]) {
      byId(id).addEventListener("input", () => {
        showError(byId("setup"), null);
        this.#showSummary();
        this.#seat().catch(() => {}); // half-typed options are no error yet; Start reports what is wrong
      });
    }
    onSubmit(byId("setup"), async () => {
      const { variant, players, squares, height } = await this.#seat();
      const levels = this.#levels.slice(0, players);
      const fen = byId("setup-fen").value.trim() || null;
      // The board is turned so that the first person plays upward.
      const { pieces } = await ask("position", { variant });
      const flipped = levels.includes(0) && squares[pieces[levels.indexOf(0)][0]][1] < height / 2;
      await start({ variant, fen, levels, flipped, seconds: Number(byId("setup-seconds").value) });
    });
  }

  open({ variant, levels, seconds }) {
    const [preset, ...options] = variant.split(",");
    byId("setup-preset").value = preset;
    this.#showSummary();
    byId("setup-options").value = options.join(",");
    byId("setup-fen").value = "";
    byId("setup-more").open = options.length > 0;
    const allowed = SECONDS.filter((time) => time <= this.#info.limits.seconds);
    const pairs = allowed.map((time) => [time, counted(time, "second")]);
    byId("setup-seconds").replaceChildren(...choices(pairs, seconds));
    this.#levels = [...levels];
    byId("setup-seats").replaceChildren();
    this.#showSeats(levels.length);
    openDialog(byId("setup"));
  }

  get #variant() {
    return [byId("setup-preset").value, byId("setup-options").value.trim()].filter(Boolean).join(",");
  }

  #showSummary() {
    const preset = this.#info.variants.find(({ name }) => name === byId("setup-preset").value);
    byId("setup-summary").textContent = preset?.summary ?? "";
  }

  /** Asks how many play, since an option may change that. */
  async #seat() {
    const variant = this.#variant;
    const layout = await ask("board", { variant });
    if (variant === this.#variant) this.#showSeats(layout.players);
    return layout;
  }

  #showSeats(players) {
    const list = byId("setup-seats");
    while (this.#levels.length < players) this.#levels.push(this.#levels.findLast(Boolean) ?? 0);
    while (list.children.length > players) list.lastChild.remove();
    for (let seat = list.children.length; seat < players; seat++) {
      const pick = (level) => {
        this.#levels[seat] = level;
      };
      list.append(html("li", {}, chip(seat), seatMenu(seat, levelPairs(this.#info.levels), this.#levels[seat], pick)));
    }
  }
}
