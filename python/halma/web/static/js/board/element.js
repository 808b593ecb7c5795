/** @import { Input, Layout, Path, Position, Referee, Verdicts } from "./types.js" */

import { html, styleSheet } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { Picker } from "./picker.js";
import { listenToPointer } from "./pointer.js";
import { STYLE } from "./style.js";
import { BoardView } from "./view.js";
import { letter, SPOKEN } from "./words.js";

const SHEET = styleSheet(STYLE);

/**
 * Draws positions and takes moves, and knows no rules. The JavaScript package joins it to a game, and the browser board
 * to its back end. What is protected is for those two, and may change.
 */
export class BoardElement extends HTMLElement {
  /** @protected @type {Referee} */
  referee = { play: () => false };
  /** Holds the board, and has its width over its height as --shape. @protected */
  frame = html("div", { class: "frame" });
  #surface = html("div", { class: "board", part: "board", role: "application", tabindex: 0 });
  #spoken = html("div", { class: "spoken", "aria-live": "polite" });
  #view = new BoardView(this.#surface);
  #picker = new Picker(this.#view, () => this.referee);
  /** @type {Position | undefined} */
  #position;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open", delegatesFocus: true });
    root.adoptedStyleSheets = [SHEET];
    root.append(this.frame);
    this.frame.append(this.#surface, this.#spoken);
    listenToPointer(this.#surface, this.#view, this.#picker);
    listenToKeys(this.#surface, this.#view, this.#picker, (square) => this.#describe(square));
  }

  /** @protected */
  get spoken() {
    return SPOKEN;
  }

  /** It settles when the last piece that flew has landed. @protected */
  get landed() {
    return this.#view.landed;
  }

  /**
   * Only what has changed is drawn again.
   * @protected @type {(layout: Layout, position: Position, input?: Input) => void}
   */
  show(layout, position, input = "moves") {
    const isNewLayout = layout !== this.#view.layout;
    if (isNewLayout) {
      this.#view.setLayout(layout);
      this.frame.style.setProperty("--shape", String(layout.width / layout.height));
    }
    const isRedrawn = isNewLayout || position !== this.#position;
    if (isRedrawn) this.#view.setPosition(position);
    this.#position = position;
    this.#picker.reset(position, input, isRedrawn);
    this.#surface.ariaLabel = this.spoken.board;
  }

  /** Announces the last move, and flies its piece unless that was `dropped` there. Gives each leg's time. @protected */
  perform(dropped = false) {
    const last = this.#position?.history.at(-1);
    if (!last) return 0;
    const [seat, path] = [letter(last.seat), last.path.join(" ")];
    this.#spoken.textContent = path ? this.spoken.played({ seat, path }) : this.spoken.passed({ seat });
    return dropped || !path ? 45 : this.#view.fly(last.path);
  }

  /**
   *
   * @protected @type {(layer: "advice" | "better" | "straight", paths: (Path | undefined)[], colours?: string[]) => void}
   */
  setArrows(layer, paths, colours) {
    this.#view.setArrows(layer, paths, colours);
  }

  /** Pins a mark such as ?! to a piece. @protected @type {(square?: string, mark?: string, kind?: string) => void} */
  setBadge(square, mark, kind) {
    this.#view.setBadge(square, mark, kind);
  }

  /** Rings the pieces that have to leave home soon. @protected @param {string[]} squares */
  setRisk(squares) {
    this.#view.setRings("risk", squares);
  }

  /** @protected @param {Verdicts | null} verdicts */
  setVerdicts(verdicts) {
    this.#picker.setVerdicts(verdicts);
  }

  /** Lets go of the picked piece. @protected */
  release() {
    this.#picker.pick(null);
  }

  /** Plays the chain as far as it has been followed. @protected */
  stopChain() {
    return this.#picker.stop();
  }

  /** Enlarges the board round the mover's pieces. @protected @param {boolean} isZoomed */
  zoom(isZoomed) {
    this.#surface.classList.toggle("zoomed", isZoomed);
    const army = this.#position?.pieces[this.#position.turn] ?? [];
    const square = this.#picker.picked ?? army[army.length >> 1] ?? this.#position?.history.at(-1)?.path.at(-1);
    if (square) this.#view.reveal(square);
  }

  /** @param {string} square */
  #describe(square) {
    const [picker, words] = [this.#picker, this.spoken];
    const [seat, path] = [picker.seatAt(square), picker.pathTo(square)?.join(" ")];
    if (path) this.#spoken.textContent = words.reached({ square, path });
    else if (square === picker.picked)
      this.#spoken.textContent = words.picked({ square, count: picker.targets.length });
    else this.#spoken.textContent = seat < 0 ? words.empty({ square }) : `${square}, ${letter(seat)}`;
  }
}
