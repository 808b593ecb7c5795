// What the core says about a variant's board. It is asked once, and shared by all rules of that variant.
import { shared } from "./core.js";
import * as structs from "./structs.js";

const PASS = -1;
const MOST_REMEMBERED = 64;

export interface Description {
  variant: string;
  for_match: string;
  title: string | null;
  summary: string | null;
  players: number;
  partners: number[];
  width: number;
  height: number;
  star: boolean;
  options: Readonly<Record<string, boolean | number | string>>;
  squares: Record<string, [number, number]>;
  homes: string[][];
  goals: string[][];
}

const byVariant = new Map<string, Tables>();

/** `ask` gets a game at the variant's start. */
export function askAbout<T>(variant: string, ask: (game: number) => T): T {
  return shared().holding("game", shared().get(structs.i32, "halma_game_new", variant, 0), ask);
}

export function describeRules(variant: string): Description {
  return askAbout(variant, (game) => shared().json("halma_game_describe_rules", game));
}

export class Tables {
  readonly description: Description;
  readonly names: readonly string[];
  readonly indices: Map<string, number>;
  /** The path of the weights that play it. */
  readonly weights: string;
  readonly #remembered = new Map<string, readonly unknown[]>();
  readonly #texts: string[][];
  readonly #codes = new Map([["pass", PASS]]);

  constructor(variant: string) {
    this.description = describeRules(variant);
    Object.freeze(this.description.options);
    this.names = Object.freeze(Object.keys(this.description.squares));
    this.indices = new Map(this.names.map((name, index) => [name, index]));
    this.weights = `weights/${askAbout(variant, (game) => shared().text("halma_js_weights_name", game))}`;
    this.#texts = this.names.map(() => []);
  }

  static of(variant: string): Tables {
    let tables = byVariant.get(variant);
    if (tables) return tables;
    tables = new Tables(variant);
    if (byVariant.size >= MOST_REMEMBERED) byVariant.clear();
    byVariant.set(variant, tables);
    return tables;
  }

  /** A list that is read from the core when it is first needed. */
  remembered<T>(name: string, read: (game: number) => T[]): readonly T[] {
    let list = this.#remembered.get(name);
    if (!list) {
      list = Object.freeze(askAbout(this.description.variant, read).map(Object.freeze));
      this.#remembered.set(name, list);
    }
    return list as readonly T[];
  }

  moveText(code: number): string {
    if (code === PASS) return "pass";
    const row = this.#texts[code >> 8];
    if (!row.length) row.length = this.names.length;
    row[code & 255] ??= `${this.names[code >> 8]}-${this.names[code & 255]}`;
    return row[code & 255];
  }

  /** Of a move that is written as `moveText` writes it. The core has to read any other text. */
  plainCode(move: string): number | undefined {
    let code = this.#codes.get(move);
    if (code !== undefined) return code;
    const ends = move.split("-", 3).map((name) => this.indices.get(name) ?? Number.NaN);
    code = 256 * ends[0] + ends[1];
    if (ends.length !== 2 || Number.isNaN(code) || ends[0] === ends[1]) return undefined;
    this.#codes.set(this.moveText(code), code);
    return code;
  }
}
