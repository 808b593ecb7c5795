// Times each public call of the JavaScript package in the folder HALMA_JS. bench/test_calls.py describes the protocol.
import { join } from "node:path";
import { argv, cpuUsage, env } from "node:process";
import { pathToFileURL } from "node:url";

const WARMING_MS = 30; // of processor time, for the compiler
const BATCH_MS = 0.3; // short enough to fall between two interruptions of a busy machine
const BATCHES = 30;

const halma = await (await import(pathToFileURL(join(env.HALMA_JS, "halma.js")))).load();
const [variant, played] = argv.slice(2);
const game = new halma.Game(variant);
for (const move of played.split(" ")) game.push(move);

const { rules, turn } = game;
const move = game.legalMoves().reduce((one, other) => (game.path(other).length > game.path(one).length ? other : one));
const chain = game.path(move);
const [square, typed, fen, text] = [chain[0], chain.join("-").toUpperCase(), game.fen(), halma.dumps(game)];
const [pieces, array] = [[game.pieces(0), game.pieces(1)], game.toArray?.()];
const engine = new halma.Engine({ hashMb: 1 });
const record = new halma.Record(game);
const [book, start] = [await halma.loadBook?.(variant), new halma.Game(variant)];
let node = record.root;
while (node.children.length) [node] = node.children;
const { parent, move: last } = node;

const kept = [];

function pushed(to, what) {
  to.push(what);
  return to;
}

const CALLS = {
  "Game(text)": () => new halma.Game(variant).turn,
  "Game(text, fen)": () => new halma.Game(variant, fen).turn,
  from_pieces: () => halma.Game.fromPieces(rules, pieces),
  from_array: () => halma.Game.fromArray(rules, array),
  copy: () => game.copy().turn,
  "copy, push": () => pushed(game.copy(), move),
  turn: () => game.turn,
  move_number: () => game.moveNumber,
  moves: () => game.moves,
  legal_moves: () => game.legalMoves(),
  forward_moves: () => game.forwardMoves(),
  moves_from: () => game.movesFrom(square),
  onward_hops: () => game.onwardHops([square]),
  parse_move: () => game.parseMove(typed),
  is_legal: () => game.isLegal(move),
  "is_legal, of an illegal move": () => game.isLegal("a1-p15"),
  "push, pop": () => pushed(game, move).pop(),
  "push(text), pop": () => pushed(game, typed).pop(),
  path: () => game.path(move),
  piece_at: () => game.pieceAt(square),
  pieces: () => game.pieces(turn),
  bitboard: () => game.bitboard(turn),
  to_array: () => game.toArray(),
  distance_to_go: () => game.distanceToGo(turn),
  has_finished: () => game.hasFinished(turn),
  moves_made: () => game.movesMade(turn),
  awaits_last_reply: () => game.awaitsLastReply(),
  is_jump_forced: () => game.isJumpForced(),
  fen: () => game.fen(),
  first_fen: () => game.firstFen(),
  key: () => game.key(),
  "key(canonical)": () => game.mirrored.call && game.key({ canonical: true }),
  outcome: () => game.outcome(),
  "str(game)": () => String(game),
  toJSON: () => game.toJSON(),
  mirrored: () => game.mirrored(),
  "perft(1)": () => game.perft(1),
  "perft(2)": () => game.perft(2),
  "playouts(10)": () => game.playouts(10, { seed: 1 }),
  variants: () => halma.variants(),
  "Rules(text)": () => new halma.Rules(variant),
  "rules.squares": () => rules.squares,
  "rules.xy": () => rules.xy(square),
  "rules.home": () => rules.home(turn),
  "rules.centres": () => rules.centres.length,
  "rules.neighbours": () => rules.neighbours.length,
  "rules.steps_to_goal": () => rules.stepsToGoal(turn),
  "move.start_index": () => rules.startIndex(move),
  evaluate: () => engine.evaluate(game),
  evaluate_moves: () => engine.evaluateMoves(game),
  "search(depth=1)": () => engine.search(game, { depth: 1 }),
  "book.moves": () => book.moves(start),
  "book.main_line": () => book.mainLine(start),
  "node.move": () => node.move,
  "node.children": () => parent.children,
  "node.comment": () => node.comment,
  "node.add": () => parent.add(last),
  "node.game": () => node.game(),
  "record.result": () => record.result,
  "write a record": () => halma.dumps(game),
  "read a record": () => halma.loads(text),
  "describe(game)": () => halma.describe(game),
  svg_parts: () => halma.svgParts(rules),
};

function processorMs() {
  const { user, system } = cpuUsage();
  return (user + system) / 1000;
}

// Each result is kept, so that the compiler cannot drop the call.
function milliseconds(call, count) {
  const start = performance.now();
  for (let done = 0; done < count; done++) kept[0] = call();
  return (performance.now() - start) / count;
}

for (const [name, call] of Object.entries(CALLS)) {
  try {
    call();
  } catch (error) {
    if (error instanceof TypeError) continue; // this build lacks the call
    throw error;
  }
  let best = milliseconds(call, 1);
  const end = processorMs() + WARMING_MS;
  for (let left = best > BATCH_MS ? 3 : BATCHES; left > 0; left -= processorMs() > end)
    best = Math.min(best, milliseconds(call, Math.ceil(BATCH_MS / Math.max(best, 1e-5))));
  console.log(`${name}\t${Math.round(1e6 * best)}`);
}
