import * as checks from "./checks.js";
import { Core, shared } from "./core.js";
import { readFile } from "./files.js";
import { checkedGame, Game, type Move } from "./game.js";
import { type Hidden, hide } from "./hidden.js";
import { type Score, toScore } from "./results.js";
import { Rules } from "./rules.js";
import * as structs from "./structs.js";

export interface BookMove {
  move: Move;
  /** For the mover, backed up by minimax. A move that is known only from games has none. */
  score: Score | null;
  /** The games that were added to the book and had this move. The next three are their results for the mover. */
  games: number;
  wins: number;
  draws: number;
  losses: number;
  /** Of the opening that the move begins. */
  name: string | null;
  /** In a symmetric position: it is the mirror image of the move before it, and repeats that one's figures. */
  isMirrorImage: boolean;
}

/** @internal */
export function openBook(core: Core, content: Uint8Array): number {
  return core.get(structs.i32, "halma_book_new", content, content.length);
}

/** An opening book. Asking it about a game that it does not fit throws an ArgumentError. */
export class Book {
  readonly rules: Rules;
  readonly positions: number;
  /** How many games were added to it. */
  readonly games: number;
  /** @internal */
  readonly opened: Hidden<{ content: Uint8Array; core: Core; handle: number }>;

  /** From the content of a book's file. */
  constructor(content: Uint8Array) {
    const core = new Core();
    const handle = openBook(core, checks.instance("a book's content", content, Uint8Array, "a Uint8Array"));
    const about = core.json<{ variant: string; positions: number; games: number }>("halma_book_describe", handle);
    this.rules = new Rules(about.variant);
    this.positions = about.positions;
    this.games = about.games;
    this.opened = hide({ content: new Uint8Array(content), core, handle });
  }

  /** It also serves its rules with win=filled, either first seat, and another max_moves. */
  fits(variant: string | Rules): boolean {
    const { core, handle } = this.opened();
    return core.get(structs.i32, "halma_book_fits", handle, new Game(variant).twin(core)) !== 0;
  }

  /** The best first, and then those without a score. None outside the book. */
  moves(game: Game): BookMove[] {
    const { core, handle } = this.opened();
    return core.list(structs.bookMove, "halma_book_moves", handle, checkedGame(game).twin(core)).map((one) => ({
      move: game.rules.tables().moveText(one.move),
      score: one.hasScore ? toScore(one.score) : null,
      games: one.games,
      wins: one.wins,
      draws: one.draws,
      losses: one.losses,
      name: core.readText(one.name) || null,
      isMirrorImage: one.isMirrorImage !== 0,
    }));
  }

  /** The same with the fields of the browser board's API, which include each move's path. */
  describeMoves(game: Game): object[] {
    const { core, handle } = this.opened();
    return core.json("halma_book_describe_moves", handle, checkedGame(game).twin(core));
  }

  /** The best moves in turn, for as long as the book has searched. */
  mainLine(game = new Game(this.rules)): Move[] {
    const { core, handle } = this.opened();
    return checkedGame(game).rules.moveTexts(core.list(structs.i32, "halma_book_main_line", handle, game.twin(core)));
  }
}

const shipped = new Map<string, Book>();

/** The shipped book that fits the variant, or null. It is fetched once. */
export async function loadBook(variant: string | Rules): Promise<Book | null> {
  const name = shared().text("halma_game_shipped_book", new Game(variant).twin());
  if (name && !shipped.has(name)) shipped.set(name, new Book(await readFile(`books/${name}.book`)));
  return shipped.get(name) ?? null;
}
