// Draws the two sides, the screens and the tray.

import { byId, html, keyOf, refill } from "../dom.js";
import { chip } from "../seats.js";
import { letter, t } from "../words.js";
import { cannon, captain, figures, man, menCount, named } from "./figures.js";

const TOOLS = { cannons: [cannon, t("Cannons")], men: [man, t("Men")], captain: [captain, t("Captain")] };

const spaceName = (space, content) => t("Space {number}: {content}", { number: space + 1, content: named(content) });

export function showArmy(seat, { start, men: armies, battles, outcome }) {
  const [men, before] = [armies[seat], (battles.at(-2)?.men ?? start)[seat]];
  const captainIsDead = Boolean(outcome) && !outcome.winners.includes(seat);
  const fate = (index) => index >= men && (index < before ? "fallen falling" : "fallen");
  const ranks = Array.from({ length: start[seat] }, (_, index) => html("span", { class: fate(index) }, man()));
  byId(`army-${seat}`).className = `army seat-${seat}`;
  byId(`army-${seat}`).replaceChildren(
    chip(seat),
    html("span", { class: "ranks" }, html("span", { class: captainIsDead && "fallen falling" }, captain()), ...ranks),
    html("span", { class: "tally" }, menCount(men)),
  );
}

export function showFrontLine(spaces) {
  byId("field").style.setProperty("--spaces", spaces);
  byId("front-line").replaceChildren(...Array.from({ length: spaces }, (_, space) => html("span", {}, space + 1)));
}

function showSide(seat, cells, screened) {
  byId(`spaces-${seat}`).className = `spaces seat-${seat}`;
  refill(byId(`spaces-${seat}`), cells);
  byId(`screen-${seat}`).className = `screen seat-${seat} ${screened ? "" : "lifted"}`;
  byId(`screen-${seat}`).textContent = t("{seat}’s screen", { seat: letter(seat) });
}

/** Nothing of the placement is in the page while the screen is down. */
export function showScreened(seat, spaces) {
  const cells = Array.from({ length: spaces }, () => html("div", { class: "space" }));
  showSide(seat, cells, true);
}

export function showRevealed(seat, { placements, losses }) {
  const cells = placements[seat].map((content, space) => {
    const [dies, kills] = [losses[seat][space], losses[1 - seat][space]];
    const label = [letter(seat), spaceName(space, content), dies && t("dead")].filter(Boolean).join(", ");
    const kind = `space ${dies ? "dies" : ""} ${kills ? "kills" : ""}`;
    return html("div", { class: kind, role: "img", "aria-label": label }, ...figures(content));
  });
  showSide(seat, cells, false);
}

export function showDraft(seat, draft) {
  const after = (action) => (event) => {
    action(event);
    showDraft(seat, draft);
  };
  const cells = draft.spaces.map((content, space) => {
    const attributes = {
      type: "button",
      class: "space",
      "aria-label": spaceName(space, content),
      "data-key": `space-${space}`,
      click: after(() => draft.click(space)),
      contextmenu: after((event) => {
        event.preventDefault();
        draft.takeBack(space);
      }),
      keydown: (event) => onKey(event, seat, draft, space),
    };
    return html("button", attributes, ...figures(content));
  });
  showSide(seat, cells, false);

  const tools = draft.kinds.map((kind) => {
    const [figure, name] = TOOLS[kind];
    const click = after(() => {
      draft.tool = kind;
    });
    const attributes = { type: "button", "aria-pressed": String(draft.tool === kind), "data-key": kind, click };
    return html("button", attributes, figure(), t("{name}: {count} left", { name, count: draft.left(kind) }));
  });
  byId("tray").className = `row seat-${seat}`;
  refill(byId("tray"), tools);
  byId("proceed").classList.toggle("primary", draft.isComplete);
}

function onKey(event, seat, draft, space) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = keyOf(event).toUpperCase();
  const typed = /^[0-9]$/.test(key) ? Number(key) : { C: "C", K: "K", ".": 0, DELETE: 0, BACKSPACE: 0 }[key];
  const step = { ARROWLEFT: -1, ARROWRIGHT: 1, DELETE: 0, BACKSPACE: -1 }[key] ?? 1;
  if (typed === undefined && !["ARROWLEFT", "ARROWRIGHT"].includes(key)) return;
  event.preventDefault();
  if (typed !== undefined) draft.set(space, typed);
  showDraft(seat, draft);
  byId(`spaces-${seat}`).children[space + step]?.focus();
}
