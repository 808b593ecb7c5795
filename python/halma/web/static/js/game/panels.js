// The status line, the players and the buttons.

import { byId, html, refill } from "../dom.js";
import { chip, dot, LEVELS, seatMenu } from "../seats.js";
import { letter, t } from "../words.js";
import { ending } from "./results.js";
import {
  atEnd,
  called,
  engineIsDue,
  isByLink,
  isDoubted,
  isLive,
  isOver,
  isYou,
  nameOf,
  people,
  resultOf,
} from "./state.js";
import { endOf, variationOf } from "./tree.js";

const PLACES = [t("1st"), t("2nd"), t("3rd"), t("4th"), t("5th"), t("6th")];

const SPARE_MOVES = 10; // with fewer, the pieces at home are at risk

function status(state, position) {
  const { turn } = position;
  const [player, seat] = [called(state, turn), letter(turn)];
  if (isOver(state, position)) return ending(state, position).title;
  if (isDoubted(state)) return state.doubt.mark ? t("Take that move back?") : t("The coach is looking…");
  if (engineIsDue(state, position)) return t("{player} is thinking…", { player });
  if (position.legal[0].move === "pass") return t("{player} cannot move", { player });
  if (position.last_reply) return t("{player} has one move to draw", { player });
  if (position.forced_jump) return isYou(state, turn) ? t("You have to jump") : t("{player} has to jump", { player });
  if (atEnd(state) || state.undone) return isYou(state, turn) ? t("Your move") : t("{player} to move", { player });
  if (state.retry) return t("Trying again: {seat} to move", { seat });
  if (variationOf(state.tree, state.at)) return t("A variation: {seat} to move", { seat });
  return t("Looking back: {seat} to move", { seat });
}

/** Whether a friend has yet to hear of what has been done here. */
function isToBeSent(state, position) {
  if (!isByLink(state) || !atEnd(state) || isDoubted(state)) return false;
  if (!isOver(state, position)) return position.turn !== state.own && people(state).includes(position.turn);
  const lastSeat = position.history.findLast(({ seat }) => !state.levels[seat])?.seat;
  return [state.own, null].includes(position.outcome ? lastSeat : state.tree[state.at].result.seat);
}

export function showStatus(state, position) {
  const over = isOver(state, position);
  const seats = over ? resultOf(state, position).winners : isDoubted(state) ? [] : [position.turn];
  byId("status").replaceChildren(...seats.map(dot), html("span", {}, status(state, position)));
  byId("status").classList.toggle("thinking", engineIsDue(state, position));
  byId("pass").hidden = over || engineIsDue(state, position) || position.legal[0].move !== "pass";
  const hasTiming = state.control || (state.paused ? state.levels[position.turn] : state.levels.every(Boolean));
  byId("pause").hidden = !isLive(state, position) || !hasTiming;
  byId("pause").textContent = state.paused ? t("Resume") : t("Pause");
  byId("resume").hidden = atEnd(state) || (state.undone && !state.levels[position.turn]) || Boolean(state.retry);
  byId("take-back").hidden = byId("play-on").hidden = !isDoubted(state) || !state.doubt.mark;
  byId("send").hidden = !isToBeSent(state, position);
  byId("analyse").ariaPressed = state.analysing;
  byId("explore").ariaPressed = state.exploring;
  byId("coach").ariaPressed = state.coaching;
  byId("sound").ariaPressed = state.sound;
  // aria-disabled rather than disabled, which would throw the keyboard's focus away
  byId("undo").ariaDisabled = state.tree.length === 1 && !state.tree[0].result;
  byId("hint").ariaDisabled = over;
  byId("review").ariaDisabled = state.tree.length === 1;
  const mayEnd = isLive(state, position) && people(state).length > 0;
  byId("resign").ariaDisabled = !mayEnd || people(state).every((seat) => position.finished[seat]);
  byId("draw").ariaDisabled = !mayEnd || state.levels.length === 1;
  for (const id of ["first", "previous"]) byId(id).ariaDisabled = !state.at;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = state.at === endOf(state.tree, state.at);
}

/** The countdown to the deadline for leaving home. Gives the pieces that are at risk. */
export function showDeadline({ homes, options: { vacate } }, position) {
  const late = homes.flatMap((home, seat) => {
    const pieces = position.pieces[seat].filter((square) => home.includes(square));
    if (!vacate || !pieces.length || position.outcome || position.finished[seat]) return [];
    const moves = Math.max(1, vacate - position.moves_made[seat]);
    return [{ seat, pieces, moves, isAtRisk: moves - pieces.length < SPARE_MOVES }];
  });
  const row = ({ seat, pieces, moves, isAtRisk }) =>
    html(
      "li",
      { class: isAtRisk && "low" },
      chip(seat),
      t("{pieces} at home, {moves|# move|# moves} to leave", { pieces: pieces.length, moves }),
    );
  byId("deadline").replaceChildren(...late.map(row));
  return late.flatMap(({ pieces, isAtRisk }) => (isAtRisk ? pieces : []));
}

export function showEnding(state, position) {
  const { title, reason } = ending(state, position);
  byId("ending-title").textContent = title;
  byId("ending-reason").textContent = reason;
  byId("ending").hidden = false;
  byId("ending").scrollIntoView({ block: "nearest" });
}

/** The rows are rebuilt only when the seating changes, so that an engine's move does not close an open menu. */
export class PlayerList {
  #seating = null;
  #setLevel;
  #setName;

  constructor(setLevel, setName) {
    [this.#setLevel, this.#setName] = [setLevel, setName];
  }

  show(state, position) {
    const seating = JSON.stringify(state.levels.map((level, seat) => level || nameOf(state, seat)));
    if (seating !== this.#seating) {
      refill(
        byId("players"),
        state.levels.map((_, seat) => this.#row(state, seat)),
      );
    }
    this.#seating = seating;
    [...byId("players").children].forEach((row, seat) => {
      const [arrived, army] = [position.in_goal[seat], position.pieces[seat].length];
      const place = position.pieces.length > 2 && PLACES[position.outcome?.places[seat] - 1];
      row.classList.toggle("to-move", seat === position.turn && !isOver(state, position));
      const partner = position.partners[seat];
      const team = partner === seat ? "" : t("with {seat}", { seat: letter(partner) });
      row.querySelector(".partner").textContent =
        state.levels[seat] && state.resigned.includes(seat) ? t("gave up") : team;
      row.querySelector(".tally").textContent = place || (army ? `${arrived}/${army}` : t("out"));
      row.querySelector(".progress").style.setProperty("--share", army ? arrived / army : 0);
    });
  }

  #row(state, seat) {
    const name =
      !state.levels[seat] &&
      html("input", {
        class: "name",
        value: nameOf(state, seat),
        placeholder: t("Name"),
        "aria-label": t("Name of {seat}", { seat: letter(seat) }),
        "data-key": `name-${seat}`,
        change: (event) => this.#setName(seat, event.target.value.trim()),
      });
    return html(
      "li",
      { class: `seat-${seat}` },
      chip(seat),
      html("span", { class: "who" }, name, html("span", { class: "partner" })),
      seatMenu(seat, LEVELS, state.levels[seat], (level) => this.#setLevel(seat, level)),
      html("span", { class: "tally", title: t("Pieces in the goal") }),
      html("span", { class: "progress" }),
    );
  }
}
