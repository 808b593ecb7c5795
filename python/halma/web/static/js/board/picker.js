/** Picking a piece and then its destination, whether by pointer or by key. The back end lists the moves. */
export class Picker {
  picked = null;
  #view;
  #game;
  #pieces = [];
  #turn = 0;
  #legal = [];
  #verdicts = null;
  #chain = null; // `{ path, onward }`, while one is being tapped hop by hop

  /**
   * `game.play(move, manner)` tells whether the move went through, `game.onward(path)` gives the squares that are one
   * hop further, and `game.offerStop(square)` hears where an unfinished chain could end.
   */
  constructor(view, game) {
    this.#view = view;
    this.#game = game;
  }

  /** With `mayMove` false the board is only to look at. */
  reset(position, mayMove, isRedrawn) {
    const legal = mayMove ? position.legal.filter(({ path }) => path.length) : [];
    // News from a review or a clock must not take a piece out of the player's hand.
    if (!isRedrawn && position.pieces === this.#pieces && legal.length === this.#legal.length) return;
    [this.#pieces, this.#turn, this.#legal] = [position.pieces, position.turn, legal];
    this.#view.setForced(position.forced_jump ? legal.map(({ path }) => path) : []);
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

  /** The targets, and any landings on the way to them at which a move may not end. */
  get landings() {
    return this.#moves.flatMap(({ path }) => path.slice(1));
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
    this.#hold(null);
  }

  preview(square) {
    this.#view.setArrow("preview", this.#chain?.path ?? this.pathTo(square));
  }

  /** A click or Enter on a square. A move that is not listed is still sent, because the answer says what is wrong. */
  async choose(square, manner = {}) {
    if (this.ownPieces.includes(square) || !square) {
      this.pick(square === this.picked ? null : square);
      return false;
    }
    if (!this.picked) return false;
    const move = `${this.picked}-${square}`;
    if (this.pathTo(square)) this.pick(null);
    return this.#game.play(move, manner);
  }

  /** The same for a finger, which may follow a chain hop by hop. Where that could go on, it waits for a second tap. */
  async tap(square) {
    const [{ picked }, held] = [this, this.#chain];
    const isFirstHop = this.#moves.some(({ path }) => path[1] === square);
    const path = held?.onward.includes(square) ? [...held.path, square] : isFirstHop && [picked, square];
    if (!path || square === held?.path.at(-1)) return this.choose(square);
    const listed = this.#moves.flatMap((move) => move.path.filter((_, at) => move.path[at - 1] === square));
    const onward = [...listed, ...(await this.#game.onward(path))].filter((next) => !path.includes(next));
    if (picked !== this.picked) return false;
    if (!onward.length) return this.choose(square);
    this.#hold({ path, onward });
    return false;
  }

  stop() {
    return this.choose(this.#chain?.path.at(-1));
  }

  #hold(chain) {
    this.#chain = chain;
    this.#game.offerStop(this.pathTo(chain?.path.at(-1))?.at(-1));
    this.preview(null);
    this.#draw();
  }

  #draw() {
    const { movable } = this;
    // When a rule such as the forced jump leaves few pieces free to move, they are pointed out.
    if (!this.picked && 2 * movable.length < this.ownPieces.length) this.#view.setMovable(movable);
    else this.#view.setChoices(this.picked, this.#moves, this.#verdicts, this.#chain?.path.at(-1));
  }
}
