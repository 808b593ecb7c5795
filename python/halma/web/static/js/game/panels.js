// The status line, the players and the buttons.

import { byId, html, refill } from "../dom.js";
import { chip, dot, levelPairs, seatMenu } from "../seats.js";
import { letter } from "../words.js";
import { atEnd, called, ending, isOver, isYou, nameOf } from "./state.js";

const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

export const engineIsDue = (state, position) =>
  Boolean(state.levels[position.turn]) && atEnd(state) && !state.paused && !isOver(state, position);

function status(state, position) {
  const { turn } = position;
  if (isOver(state, position)) return ending(state, position).title;
  if (!atEnd(state)) return `Move ${position.move_number}, looking back`;
  if (engineIsDue(state, position)) return `${called(state, turn)} is thinking…`;
  if (position.legal[0].move === "pass") return `${called(state, turn)} cannot move`;
  if (position.last_reply) return `${called(state, turn)} has one move to draw`;
  return isYou(state, turn) ? "Your move" : `${called(state, turn)} to move`;
}

export function showStatus(state, position) {
  const over = isOver(state, position);
  const seats = over ? (position.outcome ?? state.result).winners : [position.turn];
  byId("status").replaceChildren(...seats.map(dot), html("span", {}, status(state, position)));
  byId("status").classList.toggle("thinking", engineIsDue(state, position));
  byId("variant-name").textContent = state.variant;
  byId("pass").hidden = over || engineIsDue(state, position) || position.legal[0].move !== "pass";
  byId("pause").hidden =
    over || !atEnd(state) || !(state.paused ? state.levels.some(Boolean) : state.levels.every(Boolean));
  byId("pause").textContent = state.paused ? "Let the engine play" : "Pause";
  byId("analyse").ariaPressed = state.analysing;
  byId("sound").ariaPressed = state.sound;
  // aria-disabled rather than disabled, which would throw the keyboard's focus away
  byId("undo").ariaDisabled = !state.moves.length && !state.result;
  byId("hint").ariaDisabled = over;
  for (const id of ["first", "previous"]) byId(id).ariaDisabled = !state.ply;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = atEnd(state);
}

export function showEnding(state, position) {
  const { title, reason } = ending(state, position);
  byId("ending-title").textContent = title;
  byId("ending-reason").textContent = reason;
  byId("ending").hidden = false;
}

/** The rows are rebuilt only when the seating changes, so that an engine's move does not close an open menu. */
export class PlayerList {
  #seating = null;
  #levels;
  #setLevel;
  #setName;

  constructor(levels, setLevel, setName) {
    [this.#levels, this.#setLevel, this.#setName] = [levelPairs(levels), setLevel, setName];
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
      row.querySelector(".partner").textContent = partner === seat ? "" : `with ${letter(partner)}`;
      row.querySelector(".tally").textContent = place || (army ? `${arrived}/${army}` : "out");
      row.querySelector(".progress").style.setProperty("--share", army ? arrived / army : 0);
    });
  }

  #row(state, seat) {
    const name = state.levels[seat]
      ? html("span", { class: "name" }, "Engine")
      : html("input", {
          class: "name",
          value: nameOf(state, seat),
          placeholder: "Name",
          "aria-label": `Name of ${letter(seat)}`,
          "data-key": `name-${seat}`,
          change: (event) => this.#setName(seat, event.target.value.trim()),
        });
    return html(
      "li",
      { class: `seat-${seat}` },
      chip(seat),
      html("span", { class: "who" }, name, html("span", { class: "partner" })),
      seatMenu(seat, this.#levels, state.levels[seat], (level) => this.#setLevel(seat, level)),
      html("span", { class: "tally", title: "Pieces in the goal" }),
      html("span", { class: "progress" }),
    );
  }
}
