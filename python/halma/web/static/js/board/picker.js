/** Picking a piece and then its destination, whether by pointer or by key. The server lists the moves. */
export class Picker {
  picked = null;
  #view;
  #play;
  #pieces = [];
  #turn = 0;
  #legal = [];
  #verdicts = null;

  /** `play(move, manner)` tells whether the move went through. */
  constructor(view, play) {
    this.#view = view;
    this.#play = play;
  }

  /** With `mayMove` false the board is only to look at. */
  reset(position, mayMove) {
    this.#pieces = position.pieces;
    this.#turn = position.turn;
    this.#legal = mayMove ? position.legal.filter(({ path }) => path.length) : [];
    this.pick(null);
  }

  setVerdicts(verdicts) {
    this.#verdicts = verdicts;
    this.#draw();
  }

  get ownPieces() {
    return this.#legal.length ? this.#pieces[this.#turn] : [];
  }

  get movable() {
    return [...new Set(this.#legal.map(({ path }) => path[0]))];
  }

  get targets() {
    return this.#moves.map(({ path }) => path.at(-1));
  }

  get #moves() {
    return this.#legal.filter(({ path }) => path[0] === this.picked);
  }

  seatAt(square) {
    return this.#pieces.findIndex((squares) => squares.includes(square));
  }

  pathTo(square) {
    return this.#moves.find(({ path }) => path.at(-1) === square)?.path;
  }

  pick(square) {
    this.picked = square;
    this.preview(null);
    this.#draw();
  }

  preview(square) {
    this.#view.setArrow("preview", this.pathTo(square));
  }

  /** A click or Enter on a square. A move that is not listed is still sent, because the server says what is wrong. */
  async choose(square, manner = {}) {
    if (this.ownPieces.includes(square) || !square) {
      this.pick(square === this.picked ? null : square);
      return false;
    }
    if (!this.picked) return false;
    const move = `${this.picked}-${square}`;
    if (this.pathTo(square)) this.pick(null);
    return this.#play(move, manner);
  }

  #draw() {
    const { movable } = this;
    // When a rule such as the forced jump leaves few pieces free to move, they are pointed out.
    if (!this.picked && 2 * movable.length < this.ownPieces.length) this.#view.setMovable(movable);
    else this.#view.setChoices(this.picked, this.#moves, this.#verdicts);
  }
}
