import { ask } from "../api.js";
import { Refusal } from "../refusal.js";
import { t } from "../words.js";

const SECONDS = 0.1;

/** The FEN once the engine has made this many moves for the seat, while the others stand still. */
export async function withHeadStart(variant, fen, seat, moves) {
  const start = await ask("position", { variant, fen });
  let { pieces } = start;
  const composed = async (turn) =>
    (await ask("compose", { variant, pieces, turn, move_number: start.move_number })).fen;
  for (let made = 0; made < moves; made++) {
    const game = { variant, fen: await composed(seat) };
    const { move } = await ask("search", { ...game, time: SECONDS });
    const after = await ask("position", { ...game, moves: [move] });
    if (after.outcome || after.last_reply || after.finished[seat])
      throw new Refusal(t("this head start would decide the game, so choose a smaller one"));
    pieces = after.pieces;
  }
  return composed(start.turn);
}
