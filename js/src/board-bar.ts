// The line under <halma-board>: its words, its buttons and its look.
import { html, styleSheet } from "./board/dom.js";
import { SPOKEN } from "./board/words.js";

/** All that the board says. A `seat` is a letter. */
export const WORDS = {
  ...SPOKEN,
  yourMove: "Your move",
  toMove: ({ seat }: { seat: string }) => `${seat} to move`,
  thinking: ({ seat }: { seat: string }) => `${seat} is thinking…`,
  youWin: "You win",
  won: ({ seats }: { seats: string[] }) => `${seats.join(" and ")} won`,
  draw: "A draw",
  filled: "A full goal wins if at least one piece in it is yours.",
  /** The reason is in English. */
  refused: ({ reason }: { reason: string }) => reason.charAt(0).toUpperCase() + reason.slice(1),
  stop: "Stop here",
  pass: "Pass",
  again: "Play again",
  first: "First position",
  previous: "Previous move",
  autoplay: "Play the moves",
  next: "Next move",
  last: "Last position",
};

export type Words = typeof WORDS;

const SIGNS = { stop: "", pass: "", again: "", first: "|‹", previous: "‹", autoplay: "▸", next: "›", last: "›|" };

type Name = keyof typeof SIGNS;

/** @internal */
export const BAR_SHEET = styleSheet(`
.frame { max-width: calc(var(--halma-max-height, 80svh) * var(--shape)); margin: auto }
.bar { display: flex; flex-wrap: wrap; gap: 0.3em; align-items: center; min-height: 2.4em; margin-top: 0.4em }
.status { flex: auto; margin: 0; font-weight: 600 }
.status[class*=seat]::before {
  content: ""; display: inline-block; width: 0.8em; height: 0.8em; margin-inline-end: 0.4em;
  border: 1px solid var(--edge); border-radius: 50%; background: var(--seat);
}
.note { min-height: 1.3em; margin: 0; font-size: 0.9em; white-space: pre-wrap; overflow-wrap: anywhere }
button {
  min-width: 2.4em; min-height: 2.4em; border: 1px solid var(--edge); border-radius: 7px;
  background: var(--paper); color: var(--faint); font: inherit; cursor: pointer; touch-action: manipulation;
}
button[aria-pressed=true] { border-color: var(--accent); box-shadow: inset 0 -3px var(--accent) }
`);

/** @internal */
export class Bar {
  readonly status = html("p", { part: "status", role: "status" });
  readonly note = html("p", { class: "note", part: "note", role: "status" });
  readonly buttons = {} as Record<Name, HTMLElement>;
  readonly root: HTMLElement;

  constructor(actions: Record<Name, () => unknown>) {
    for (const name of Object.keys(SIGNS) as Name[])
      this.buttons[name] = html("button", { part: `button ${name}`, hidden: true, click: actions[name] });
    const row = html("div", { class: "bar" }, this.status, ...Object.values(this.buttons));
    this.root = html("div", { part: "bar" }, row, this.note);
  }

  label(words: Words): void {
    for (const name of Object.keys(SIGNS) as Name[]) {
      this.buttons[name].textContent = SIGNS[name] || words[name];
      this.buttons[name].ariaLabel = this.buttons[name].title = words[name];
    }
  }

  offer(names: Name[], isOffered: boolean): void {
    for (const name of names) this.buttons[name].hidden = !isOffered;
  }
}
