// The entry "halma/board.js", which defines <halma-board>.
import { BoardElement } from "./board/element.js";
import type * as drawn from "./board/types.js";
import { letter } from "./board/words.js";
import { BAR_SHEET, Bar, WORDS, type Words } from "./board-bar.js";
import type { Move, Outcome, RecordNode, Result } from "./halma.js";
import * as halma from "./halma.js";

export type { Words };

export interface PlayedMove {
  move: Move;
  /** The start and each landing. */
  path: string[];
  seat: number;
  /** Of the position after it. */
  fen: string;
  by: "person" | "engine";
}

export interface BoardEvents {
  /** Not for a move that was pushed. */
  move: CustomEvent<PlayedMove>;
  end: CustomEvent<Outcome>;
  /** Another position of the record is shown, after so many moves. */
  step: CustomEvent<number>;
}

const TEXTS = ["variant", "fen", "record", "seats", "arrows"];
const NUMBERS = ["opponent", "time", "ply"];
const SWITCHES = ["flipped", "readonly"];
const HASH_MB = 16;
const BREATH = 200; // milliseconds between one piece landing and the engine's taking off
const AUTOPLAY_PAUSE = 700;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** A board with a game on it. The properties from `variant` to `readonly` are also its attributes. */
export class HalmaBoard extends BoardElement {
  static readonly observedAttributes = [...TEXTS, ...NUMBERS, ...SWITCHES];

  /** "halma" by default. A change of it, of `fen` or of `record` starts again. */
  declare variant: string | null;
  declare fen: string | null;
  /** The text of a game to replay. */
  declare record: string | null;
  /** The letters of the seats that a person moves. By default "A" against an opponent, and otherwise all. */
  declare seats: string | null;
  /** Such as "c3-e5 a1-h8:red d4". One square is a ring. */
  declare arrows: string | null;
  /** The level of the engine that moves the other seats, from 1 to 10. */
  declare opponent: number | null;
  /** The engine's seconds for a move; 1 by default. */
  declare time: number | null;
  /** How many of the record's moves are shown. */
  declare ply: number | null;
  declare flipped: boolean;
  declare readonly: boolean;
  declare addEventListener: (<Name extends keyof BoardEvents>(
    name: Name,
    listener: (event: BoardEvents[Name]) => void,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    HTMLElement["addEventListener"];

  readonly #bar = new Bar({
    stop: () => this.stopChain(),
    pass: () => this.referee.play("pass", {}),
    again: () => this.reset(),
    first: () => this.#step(0),
    previous: () => this.#step(this.#shownPly - 1),
    autoplay: () => this.#autoplay(),
    next: () => this.#step(this.#shownPly + 1),
    last: () => this.#step(Infinity),
  });
  #words = WORDS;
  #ready = Promise.resolve();
  #changed: Set<string> | null = null; // the attributes, while an update is due
  #game: halma.Game | null = null;
  #position?: drawn.Position;
  #layout?: drawn.Layout;
  #replay: { nodes: RecordNode[]; result: Result | null } | null = null;
  #arrows: { squares: string[]; colour: string }[] = [];
  #note?: (words: Words) => string | null;
  #engine?: halma.WorkerEngine;
  #thinking?: AbortController;
  #playing?: AbortController;

  constructor() {
    super();
    this.shadowRoot?.adoptedStyleSheets.push(BAR_SHEET);
    this.frame.append(this.#bar.root);
    this.referee = {
      play: (move, { dropped }) => this.#try(move, dropped),
      onward: (path) => this.#game?.onwardHops(path) ?? [],
      offerStop: (square) => this.#bar.offer(["stop"], Boolean(square)),
    };
  }

  /** It settles once the attributes have taken effect, and fails if one of them is wrong. */
  get ready(): Promise<void> {
    return this.#ready;
  }

  /** A copy of the game that is shown; null until the board is ready. Set it to go on from another game. */
  get game(): halma.Game | null {
    return this.#game?.copy() ?? null;
  }

  set game(game: halma.Game) {
    if (!(game instanceof halma.Game)) throw new halma.ArgumentError("game has to be a Game");
    this.#begin(game.copy());
    for (const name of ["variant", "fen", "record"]) this.#changed?.delete(name);
    this.#schedule("game");
  }

  get words(): Words {
    return this.#words;
  }

  /** Those that are left out stay in English. */
  set words(words: Partial<Words>) {
    this.#words = { ...WORDS, ...words };
    this.#schedule("words");
  }

  /** @internal */
  protected override get spoken(): Words {
    return this.#words;
  }

  /** Plays a move for whichever seat is to move. */
  async push(move: Move): Promise<void> {
    await this.#settled();
    this.#play(move);
  }

  /** Takes back a move, and against the engine all moves since the person's last turn. */
  async undo(): Promise<void> {
    const game = await this.#settled();
    do game.pop();
    while (game.moves.length && this.seats !== "" && this.#isEngine(game.turn));
    this.#moved();
    this.#draw();
  }

  /** Starts again from the attributes. */
  reset(): Promise<void> {
    this.#schedule("variant");
    return this.#ready;
  }

  /** @internal */
  connectedCallback(): void {
    // A property that was set before the element was defined hides the accessor.
    for (const name of [...HalmaBoard.observedAttributes, "words", "game"].filter((one) => Object.hasOwn(this, one))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#schedule("connection");
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#dismissEngine();
    this.#playing?.abort();
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before !== now || name === "ply") this.#schedule(name); // the same ply may be meant for another record
  }

  /** Changes are gathered, so the order in which a page makes them does not matter. */
  #schedule(name: string): void {
    if (this.#changed) return void this.#changed.add(name);
    const changed = new Set([name]);
    this.#changed = changed;
    // The page's own call of `load`, with its options, comes first.
    const loaded = Promise.resolve().then(() => halma.load());
    this.#ready = loaded.finally(() => (this.#changed = null)).then(() => this.#update(changed));
    this.#ready.catch((error) => this.#fail(error));
  }

  async #settled(): Promise<halma.Game> {
    await (this.#game ? this.#ready.catch(() => {}) : this.reset());
    if (this.#replay || !this.#game) throw new halma.StateError("a record is being replayed; set game to play on");
    return this.#game;
  }

  #update(changed: Set<string>): void {
    const has = (...names: string[]) => names.some((name) => changed.has(name));
    const isNew = !this.#game || has("variant", "fen", "record");
    const game = isNew ? this.#start() : (this.#game as halma.Game);
    if (has("flipped")) this.#layout = undefined;
    if (isNew || has("opponent", "seats", "time")) this.#dismissEngine();
    try {
      if (this.#replay && has("ply")) this.#seek(this.ply ?? 0, !isNew);
      else if (isNew) this.ply = this.#replay && 0;
      const letters = Array.from({ length: game.rules.players }, (_, seat) => letter(seat)).join("");
      if (new RegExp(`[^${letters}, ]`, "i").test(this.seats ?? ""))
        throw new halma.ArgumentError(`seats has to hold letters from ${letters}, not "${this.seats}"`);
      if (this.opponent !== null && this.isConnected && !this.#replay)
        this.#engine ??= new halma.WorkerEngine({ level: this.opponent, hashMb: HASH_MB });
      this.#arrows = (this.arrows?.match(/\S+/g) ?? []).map((arrow) => {
        const [chain, colour = ""] = arrow.split(":");
        const squares = chain.split("-").map((square) => game.rules.squares[game.rules.index(square)]);
        return { squares: [...new Set(squares)], colour };
      });
    } finally {
      this.#draw();
    }
  }

  #start(): halma.Game {
    if (this.record === null) {
      const named = new halma.Rules(this.variant ?? "halma");
      const rules = this.opponent === null ? named : named.forMatch();
      const game = this.#begin(new halma.Game(rules, this.fen));
      if (String(rules) !== String(named)) this.#note = (words) => words.filled;
      return game;
    }
    const [record] = halma.readRecords(this.record, this.variant);
    if (!record) throw new halma.FileError("the record holds no game or position");
    const nodes = [record.root];
    for (let [next] = record.root.children; next; [next] = next.children) nodes.push(next);
    const game = this.#begin(record.root.game());
    this.#replay = { nodes, result: record.result };
    this.#note = () => record.root.comment;
    return game;
  }

  #begin(game: halma.Game): halma.Game {
    [this.#game, this.#replay, this.#layout, this.#arrows] = [game, null, undefined, []];
    this.#playing?.abort();
    this.#moved();
    return game;
  }

  #moved(): void {
    this.#thinking?.abort();
    this.#thinking = this.#position = this.#note = undefined;
  }

  #isPerson(seat: number): boolean {
    const seats = this.seats ?? (this.opponent === null ? letter(seat) : "A");
    return seats.toUpperCase().includes(letter(seat));
  }

  #isEngine(seat: number): boolean {
    return this.opponent !== null && !this.#isPerson(seat);
  }

  #draw(): void {
    const [game, bar, replay] = [this.#game as halma.Game, this.#bar, this.#replay];
    this.#layout ??= halma.svgParts(game.rules, { flipped: this.flipped });
    this.#position ??= halma.describe(game) as drawn.Position;
    const result = game.outcome() ?? (replay && this.#shownPly === replay.nodes.length - 1 ? replay.result : null);
    const isOpen = !replay && !this.readonly;
    const mayMove = isOpen && !result && this.#isPerson(game.turn);
    this.show(this.#layout, this.#position, mayMove ? "moves" : "none");
    this.#drawArrows(game);

    bar.label(this.#words);
    bar.offer(["pass"], mayMove && this.#position.legal[0].move === "pass");
    bar.offer(["again"], isOpen && Boolean(result) && this.opponent !== null);
    bar.offer(["first", "previous", "autoplay", "next", "last"], Boolean(replay));
    const [seat] = result?.winners ?? [game.turn];
    bar.status.className = seat === undefined ? "status" : `status seat-${seat}`;
    bar.status.textContent = this.#status(game, result);
    bar.note.textContent = this.#note?.(this.#words) ?? "";
    if (!result && !replay && this.#engine && this.#isEngine(game.turn) && !this.#thinking)
      this.#think(game, this.#engine);
  }

  #status({ turn, rules }: halma.Game, result: { winners: number[] } | null): string {
    const people = Array.from({ length: rules.players }, (_, seat) => seat).filter((seat) => this.#isPerson(seat));
    const you = people.length === 1 && !this.#replay && !this.readonly ? people[0] : -1;
    const [words, seat] = [this.#words, letter(turn)];
    if (result?.winners.includes(you)) return words.youWin;
    if (result) return result.winners.length ? words.won({ seats: result.winners.map(letter) }) : words.draw;
    if (this.#isEngine(turn) && !this.#replay) return words.thinking({ seat });
    return turn === you ? words.yourMove : words.toMove({ seat });
  }

  /** A legal move follows its chain, and any other pair of squares is joined by a straight line. */
  #drawArrows(game: halma.Game): void {
    const colours = this.#arrows.map(({ colour }) => colour);
    const pairs = this.#arrows.map(({ squares }) => (squares.length === 2 ? squares.join("-") : ""));
    const chains = this.#arrows.map(({ squares }, index) => {
      if (!pairs[index]) return squares;
      return game.isLegal(pairs[index]) ? game.path(pairs[index]) : undefined;
    });
    const lines = this.#arrows.map(({ squares }, index) => (chains[index] ? undefined : squares));
    this.setArrows("better", chains, colours);
    this.setArrows("straight", lines, colours);
  }

  #try(move: Move, dropped?: boolean): boolean {
    try {
      this.#play(move, "person", dropped);
      return true;
    } catch (error) {
      if (!(error instanceof halma.MoveError)) throw error;
      this.#bar.note.textContent = this.#words.refused({ reason: error.message });
      return false;
    }
  }

  #play(text: string, by?: PlayedMove["by"], dropped?: boolean): void {
    const game = this.#game as halma.Game;
    const [move, path, seat] = [game.parseMove(text), game.path(text), game.turn];
    game.push(move);
    const [fen, outcome] = [game.fen(), game.outcome()];
    this.#moved();
    this.#draw();
    this.perform(dropped);
    if (by) this.#fire("move", { move, path, seat, fen, by });
    if (outcome) this.#fire("end", outcome);
  }

  async #think(game: halma.Game, engine: halma.WorkerEngine): Promise<void> {
    this.#thinking = new AbortController();
    const { signal } = this.#thinking;
    const breath = Promise.resolve().then(() => this.landed.then(() => pause(BREATH)));
    try {
      const { move } = await engine.search(game, { time: this.time ?? 1, signal });
      await breath;
      if (!signal.aborted) this.#play(move, "engine");
    } catch (error) {
      if (signal.aborted) return;
      this.#thinking = undefined; // so that the next change tries again
      this.#fail(error as Error);
    }
  }

  #dismissEngine(): void {
    this.#thinking?.abort();
    this.#engine?.close();
    this.#engine = this.#thinking = undefined;
  }

  get #shownPly(): number {
    return this.#game?.moves.length ?? 0;
  }

  #withinRecord(ply: number): number {
    return Math.max(0, Math.min(Math.trunc(ply) || 0, (this.#replay?.nodes.length ?? 1) - 1));
  }

  #step(ply: number): void {
    this.#playing?.abort();
    this.ply = this.#withinRecord(ply);
  }

  #seek(wanted: number, isStep: boolean): void {
    const [before, ply] = [this.#shownPly, this.#withinRecord(wanted)];
    const node = this.#replay?.nodes[ply];
    if (!node || ply === before) return;
    this.#game = node.game();
    this.#moved();
    this.#note = () => node.comment;
    this.#draw();
    if (isStep && ply === before + 1) this.perform();
    if (isStep) this.#fire("step", ply);
  }

  async #autoplay(): Promise<void> {
    if (this.#playing?.signal.aborted === false) return this.#playing.abort();
    const [playing, button, end] = [new AbortController(), this.#bar.buttons.autoplay, this.#withinRecord(Infinity)];
    [this.#playing, button.ariaPressed] = [playing, "true"];
    playing.signal.onabort = () => button.setAttribute("aria-pressed", "false");
    while (!playing.signal.aborted) {
      this.ply = this.#shownPly === end ? 0 : this.#shownPly + 1;
      await this.#ready.catch(() => {});
      if (this.#shownPly === end) playing.abort();
      await this.landed.then(() => pause(AUTOPLAY_PAUSE));
    }
  }

  #fire<Name extends keyof BoardEvents>(name: Name, detail: BoardEvents[Name]["detail"]): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  #fail(error: Error): void {
    this.#bar.note.textContent = this.#words.refused({ reason: error.message });
    this.dispatchEvent(new ErrorEvent("error", { error, message: error.message }));
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "halma-board": HalmaBoard;
  }
}

// Not in a static block, which esbuild 0.17 breaks when it bundles an app.
for (const name of HalmaBoard.observedAttributes) {
  Object.defineProperty(HalmaBoard.prototype, name, {
    get(this: HTMLElement) {
      const text = this.getAttribute(name);
      if (SWITCHES.includes(name)) return text !== null;
      return text !== null && NUMBERS.includes(name) ? Number(text) : text;
    },
    set(this: HTMLElement, value: unknown) {
      if (SWITCHES.includes(name)) this.toggleAttribute(name, Boolean(value) || value === "");
      else if (value == null) this.removeAttribute(name);
      else this.setAttribute(name, String(value));
    },
  });
}

if (!customElements.get("halma-board")) customElements.define("halma-board", HalmaBoard);
