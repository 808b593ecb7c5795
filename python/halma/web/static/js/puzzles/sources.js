// A puzzle has an `id` and the `game` up to its position. With its answer it also has the `move`, the `line` that this
// begins, and the `gap` in moves to the second best. A shipped one has a `theme`, and the player's own what was `played`.

import { ask } from "../api.js";
import { gameAt, ownSeat, people } from "../game/state.js";
import { mainLine } from "../game/tree.js";
import { Refusal } from "../refusal.js";
import { t } from "../words.js";

const FORMAT = 1;
const GAMES_SEARCHED = 30;
const SECONDS = 0.5;
const LEAST_GAP = 0.5;
const PLIES_OF_A_LINE = 5;

/** The easiest first. */
export async function shipped(name) {
  const response = await fetch(`puzzles/${name}.json`).catch(() => null);
  const { format, variant, puzzles } = response?.ok ? await response.json() : {};
  if (format !== FORMAT) throw new Refusal(t("these puzzles cannot be loaded; try again when you are online"));
  return puzzles.map(({ fen, ...answer }) => ({ ...answer, id: fen, game: { variant, fen, moves: [] } }));
}

/** The moves that lost enough to have missed a puzzle's answer, in the latest reviewed games. The worst come first. */
export async function ownMistakes(library) {
  const reviewed = library.list().filter(({ game }) => game?.tree.some(({ judgement }) => judgement));
  const found = reviewed.slice(0, GAMES_SEARCHED).map(async ({ key, game }) => {
    const [{ variant, fen, tree }, own] = [game, ownSeat(game)];
    const { steps } = await ask("tree", { variant, fen, tree: tree.map(({ parent, move }) => ({ parent, move })) });
    const [seats, loss] = [own === null ? people(game) : [own], (node) => tree[node].judgement?.loss];
    const nodes = mainLine(tree).filter((node) => seats.includes(steps[node].seat) && loss(node) >= LEAST_GAP);
    nodes.sort((one, other) => loss(other) - loss(one));
    return nodes.map((node) => {
      const [before, played] = [gameAt(game, tree[node].parent), tree[node].move];
      return { id: `${key} ${before.moves.length} ${played}`, game: before, played };
    });
  });
  return (await Promise.allSettled(found)).flatMap(({ value }) => value ?? []);
}

/** Null if no one move is clearly best. */
export async function withAnswer(puzzle, signal) {
  if (puzzle.move) return puzzle;
  const [best, second] = (await ask("search", { ...puzzle.game, time: SECONDS, lines: 2 }, signal)).lines;
  const gap = second ? best.score.lead - second.score.lead : 0;
  if (gap < LEAST_GAP || best.move === puzzle.played) return null;
  return { ...puzzle, move: best.move, line: best.pv.slice(0, PLIES_OF_A_LINE), gap };
}
