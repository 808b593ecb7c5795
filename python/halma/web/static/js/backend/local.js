// The calls of the server, answered in the browser.

import { Refusal } from "../refusal.js";
import * as engines from "./local-engines.js";
import * as files from "./local-files.js";
import { chain, halma, replayed } from "./local-module.js";

const LEVELS = 10;

const seatsOf = ({ players }) => Array.from({ length: players }, (_, seat) => seat);

const info = () => ({
  variants: halma.variants().map((name) => ({ name, title: new halma.Rules(name).title })),
  levels: LEVELS,
  engine_names: Array.from({ length: LEVELS }, (_, index) => `Engine (level ${index + 1})`),
  limits: files.LIMITS,
});

function rules({ variant }) {
  const read = new halma.Rules(variant);
  const { title, players, star, options } = read;
  const squares = Object.fromEntries(read.squares.map((square) => [square, read.xy(square)]));
  const [homes, goals] = ["home", "goal"].map((camp) => seatsOf(read).map((seat) => read[camp](seat)));
  return {
    variant: String(read),
    for_match: String(read.forMatch()),
    title,
    players,
    star,
    options,
    squares,
    homes,
    goals,
  };
}

function position(body) {
  const game = replayed(body);
  const seats = seatsOf(game.rules);
  const pieces = seats.map((seat) => game.pieces(seat));
  const team = (seat) => game.rules.teams.find((members) => members.includes(seat));
  return {
    fen: game.fen(),
    turn: game.turn,
    move_number: game.moveNumber,
    pieces,
    in_goal: seats.map((seat) => game.rules.goal(seat).filter((square) => pieces[seat].includes(square)).length),
    partners: seats.map((seat) => team(seat)?.find((member) => member !== seat) ?? seat),
    last_reply: game.awaitsLastReply(),
    forced_jump: game.isJumpForced(),
    moves_made: seats.map((seat) => game.movesMade(seat)),
    finished: seats.map((seat) => game.hasFinished(seat)),
    legal: game.legalMoves().map((move) => chain(game, move)),
    outcome: game.outcome(),
  };
}

function tree({ variant, fen, tree: nodes }) {
  const game = new halma.Game(variant, fen);
  const [steps, children] = [nodes.map(() => null), nodes.map(() => [])];
  for (let index = 1; index < nodes.length; index++) children[nodes[index].parent].push(index);
  const waiting = children[0].map((index) => [0, index]);
  for (let played = 0; waiting.length; ) {
    const [ply, index] = waiting.pop();
    for (; played > ply; played--) game.pop();
    steps[index] = { ...chain(game, game.parseMove(nodes[index].move)), seat: game.turn, number: game.moveNumber };
    game.push(nodes[index].move);
    played++;
    waiting.push(...children[index].map((child) => [played, child]));
  }
  return { steps };
}

function onward({ path, ...body }) {
  const game = replayed(body);
  const ends = game.legalMoves().flatMap((move) => (move.startsWith(`${path[0]}-`) ? [move.split("-")[1]] : []));
  return { squares: ends.filter((end) => !path.includes(end) && game.isLegal([...path, end].join("-"))) };
}

function compose({ variant, pieces, turn, move_number: number }) {
  return { fen: halma.Game.fromPieces(variant, pieces, turn, number).fen() };
}

const verdicts = () => ({ verdict: null, moves: [] });

const CALLS = { info, rules, position, tree, onward, compose, verdicts, ...files, ...engines };

const explained = (error) => (error instanceof halma.HalmaError ? new Refusal(error.message) : error);

export async function ask(address, body, signal) {
  const [name, query] = address.split("?");
  try {
    const answer = await CALLS[name](body, signal, new URLSearchParams(query));
    signal?.throwIfAborted();
    return answer;
  } catch (error) {
    throw explained(error);
  }
}

export async function* follow(name, body, signal) {
  const parts = new ReadableStream({
    start: (stream) => {
      const report = (part) => stream.enqueue(part);
      CALLS[name](body, signal, report).then(
        () => stream.close(),
        (error) => stream.error(explained(error)),
      );
    },
  }).getReader();
  for (let part = await parts.read(); !part.done; part = await parts.read()) {
    signal.throwIfAborted();
    yield part.value;
  }
}
