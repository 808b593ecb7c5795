// What the page keeps of a game. `levels` has each seat's engine level, where 0 is a person.

import { capitalised, letter } from "../words.js";

export const PREFERENCES = { seconds: 1, analysing: false, sound: false };

export function newGame(variant, fen, levels) {
  const now = new Date();
  const today = new Date(now - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
  const record = { variant, fen, moves: [], tags: { Date: today }, comments: {}, result: null };
  return { ...record, levels, ply: 0, paused: false };
}

export const gameOf = ({ variant, fen, moves, ply }) => ({ variant, fen, moves: moves.slice(0, ply) });

export const atEnd = (state) => state.ply === state.moves.length;

export const isOver = (state, position) => Boolean(position.outcome || (state.result && atEnd(state)));

export const people = (state) => [...state.levels.keys()].filter((seat) => !state.levels[seat]);

/** The name of the person in a seat. */
export const nameOf = (state, seat) => state.tags[letter(seat)] ?? "";

/** Each seat's letter with its player's name in a record, where there is one. */
export function recordedNames(state, info) {
  const names = state.levels.map((level, seat) => (level ? info.engine_names[level - 1] : nameOf(state, seat)));
  return names.map((name, seat) => [letter(seat), name]).filter(([, name]) => name);
}

/** The game cut back to its first plies, without the comments and the result that came after. */
export function cutTo(state, ply) {
  const comments = Object.fromEntries(Object.entries(state.comments).filter(([after]) => after <= ply));
  return { moves: state.moves.slice(0, ply), comments, result: null, ply };
}

export function recordOf(state, info) {
  const { variant, fen, moves, comments, result } = state;
  const names = recordedNames(state, info);
  return { variant, fen, moves, comments, result, tags: { ...state.tags, ...Object.fromEntries(names) } };
}

/** An opened game waits, so that no engine moves before the player has had a look. */
export function openedGame(record, { pieces, turn }, info) {
  const tags = { ...record.tags };
  const levels = pieces.map((_, seat) => {
    const level = info.engine_names.indexOf(tags[letter(seat)]) + 1;
    if (level) delete tags[letter(seat)];
    return level;
  });
  return { ...record, tags, levels, ply: record.moves.length, paused: levels[turn] > 0, flipped: false };
}

const REASONS = {
  goal: "The goal has been reached.",
  vacate: "A camp was not left in time.",
  repetition: "The same position has come up three times.",
  move_limit: "The move limit has been reached.",
};

export const isYou = (state, seat) => people(state).join() === String(seat) && !nameOf(state, seat);

export function called(state, seat) {
  const name = state.levels[seat] ? `level ${state.levels[seat]}` : nameOf(state, seat);
  return name ? `${letter(seat)} (${name})` : letter(seat);
}

/** The endings that only `equal_moves` and `count_at_limit` bring about. */
function tieBreak({ outcome, in_goal: inGoal }) {
  if (outcome?.reason === "goal" && !outcome.winners.length) return "Both have arrived, in as many moves.";
  if (outcome?.reason !== "move_limit" || !outcome.winners.length || inGoal.length !== 2) return null;
  return `${REASONS.move_limit} The pieces in the goal decide, ${Math.max(...inGoal)} to ${Math.min(...inGoal)}.`;
}

export function ending(state, position) {
  const { winners, reason, seat, detail } = position.outcome ?? state.result;
  const names = winners.map((winner) => called(state, winner)).join(" and ");
  let title = `${names} ${winners.length > 1 ? "win" : "wins"}`;
  if (!winners.length) title = state.levels.length > 1 && seat == null ? "A draw" : "No winner";
  else if (winners.some((winner) => isYou(state, winner))) title = "You win!";
  const declared = `${capitalised(reason)}${seat == null ? "" : ` by ${letter(seat)}`}${detail ? `: ${detail}` : "."}`;
  return { title, reason: tieBreak(position) ?? REASONS[reason] ?? declared };
}
