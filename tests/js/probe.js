/** Answers a line of tests/support/probes.py, in node or in a browser. */
export function answer(halma, line) {
  const [verb, amount, variant, ...fen] = line.split(" ");
  const game = new halma.Game(variant, fen.join(" "));
  if (verb === "perft") return String(game.perft(Number(amount)));
  const { move, nodes, depth, score } = new halma.Engine({ hashMb: 1 }).search(game, { nodes: Number(amount) });
  return `${move} ${nodes} ${depth} ${Math.round(100 * score.lead)}`;
}
