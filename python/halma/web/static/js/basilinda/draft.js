/** A placement in the making. The server says what is due, and judges the result. */
export class Draft {
  tool = "cannons";
  #due;

  constructor(spaces, due) {
    this.spaces = Array(spaces).fill(0);
    this.#due = due;
  }

  get text() {
    return this.spaces.join(" ");
  }

  /** The kinds of piece that are due: "cannons", "men" or "captain". */
  get kinds() {
    return Object.keys(this.#due).filter((kind) => this.#due[kind]);
  }

  get isComplete() {
    return this.kinds.every((kind) => !this.left(kind));
  }

  left(kind) {
    const count = (content) =>
      ({ cannons: content === "C", captain: content === "K", men: Number(content) || 0 })[kind];
    return this.spaces.reduce((left, content) => left - count(content), this.#due[kind]);
  }

  /** Puts this in the space, if the tray has enough. */
  set(space, content) {
    const old = this.spaces[space];
    this.spaces[space] = content;
    if (Object.keys(this.#due).some((kind) => this.left(kind) < 0)) this.spaces[space] = old;
    if (!this.left(this.tool)) this.tool = this.kinds.find((kind) => this.left(kind)) ?? this.tool;
  }

  /** A click adds the piece in hand where it can, and otherwise takes one back. */
  click(space) {
    const content = this.spaces[space];
    const added = { cannons: "C", captain: "K", men: content + 1 }[this.tool];
    const fits = content === 0 || (this.tool === "men" && typeof content === "number");
    if (fits && this.left(this.tool)) this.set(space, added);
    else this.takeBack(space);
  }

  takeBack(space) {
    const content = this.spaces[space];
    if (!content) return;
    this.spaces[space] = typeof content === "number" ? content - 1 : 0;
    this.tool = { C: "cannons", K: "captain" }[content] ?? "men";
  }
}
