import { ask } from "../api.js";
import { onSubmit, openDialog, showError } from "../dialog.js";
import { byId, choices, onClicks } from "../dom.js";
import { letter } from "../words.js";

/** The dialog that sets up a position. */
export class Editor {
  #board = byId("editing-board");
  #rules;
  #layout;
  #pieces = [];
  #done;

  constructor() {
    const dialog = byId("editing");
    this.#board.referee = { play: (move) => this.#move(...move.split("-")) };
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
    [this.#rules, this.#layout, this.#done] = [rules, layout, done];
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

  #move(start, end) {
    this.#place(this.#pieces.map((army) => army.map((square) => (square === start ? end : square))));
    return true;
  }

  #place(pieces) {
    const taken = new Set();
    const isFree = (square) => !taken.has(square);
    // Two goals can share a hole.
    const take = (wanted) => [...taken.add([wanted, ...Object.keys(this.#rules.squares)].find(isFree))].at(-1);
    this.#pieces = pieces.map((army) => army.map(take));
    this.#board.show(this.#layout, { pieces: this.#pieces, history: [] }, "free");
    showError(byId("editing"), null);
  }
}
