import { ask } from "../api.js";
import { listenToKeys } from "../board/keys.js";
import { listenToPointer } from "../board/pointer.js";
import { BoardView } from "../board/view.js";
import { onSubmit, openDialog, showError } from "../dialog.js";
import { byId, choices, onClicks } from "../dom.js";
import { speak } from "../notice.js";
import { letter } from "../words.js";

/** The dialog that sets up a position. To pointer and keys it is a picker that lets any piece go to any empty square. */
export class Editor {
  picked = null;
  landings = [];
  #view = new BoardView(byId("editing-board"));
  #rules;
  #pieces = [];
  #done;

  constructor() {
    const dialog = byId("editing");
    listenToPointer(byId("editing-board"), this.#view, this);
    listenToKeys(byId("editing-board"), this.#view, this, speak);
    onClicks({
      "editing-homes": () => this.#place(this.#rules.homes),
      "editing-goals": () => this.#place(this.#rules.goals),
    });
    for (const id of ["editing-turn", "editing-number"])
      byId(id).addEventListener("input", () => showError(dialog, null));
    onSubmit(dialog, async () => {
      const [turn, number] = ["editing-turn", "editing-number"].map((id) => Number(byId(id).value));
      const { variant } = this.#rules;
      const { fen } = await ask("compose", { variant, pieces: this.#pieces, turn, move_number: number });
      await this.#done(fen);
    });
  }

  /** `done` gets the FEN. */
  open({ rules, layout, position: { pieces, turn, move_number: number } }, done) {
    [this.#rules, this.#done] = [rules, done];
    this.#view.setLayout(layout);
    this.#place(pieces);
    byId("editing-turn").replaceChildren(
      ...choices(
        pieces.map((_, seat) => [seat, letter(seat)]),
        turn,
      ),
    );
    byId("editing-number").value = number;
    openDialog(byId("editing"));
  }

  get ownPieces() {
    return this.#pieces.flat();
  }

  get movable() {
    return this.ownPieces;
  }

  get targets() {
    return Object.keys(this.#rules.squares).filter((square) => this.pathTo(square));
  }

  seatAt(square) {
    return this.#pieces.findIndex((squares) => squares.includes(square));
  }

  pathTo(square) {
    return this.picked && square && this.seatAt(square) < 0 ? [this.picked, square] : undefined;
  }

  pick(square) {
    this.picked = square;
    this.#view.setMovable(square ? [square] : []);
  }

  preview() {
    // A piece goes straight to its square.
  }

  choose(square) {
    const path = this.pathTo(square);
    if (path) this.#place(this.#pieces.map((army) => army.map((one) => (one === path[0] ? square : one))));
    else this.pick(square !== this.picked && this.seatAt(square) >= 0 ? square : null);
    return Boolean(path);
  }

  tap(square) {
    return this.choose(square);
  }

  #place(pieces) {
    const taken = new Set();
    const isFree = (square) => !taken.has(square);
    // Two goals can share a hole.
    const take = (wanted) => [...taken.add([wanted, ...Object.keys(this.#rules.squares)].find(isFree))].at(-1);
    this.#pieces = pieces.map((army) => army.map(take));
    this.#view.setPosition(this.#pieces, null);
    this.pick(null);
    showError(byId("editing"), null);
  }
}
