import { info, isStatic } from "./api.js";
import { Basilinda } from "./basilinda/controller.js";
import { LANGUAGES, language } from "./words.js";
import "./board.js";
import { styleSheet } from "./board/dom.js";
import { byId, choices, keyOf, onClicks } from "./dom.js";
import { Halma } from "./game/controller.js";
import { dismiss } from "./notice.js";
import { Puzzles } from "./puzzles/controller.js";
import { preferences } from "./storage.js";

// The style sheet shows a note in its place.
const ABSENT = { keys: {} };

/** The style sheets take the seats' colours from the core. */
function setColours({ colours, style }) {
  const seat = (colour, number) =>
    `:root { --seat-${number}: ${colour} } .seat-${number} { --seat: ${colour}; --on-seat: ${style.seat_inks[number]} }`;
  document.adoptedStyleSheets = [styleSheet(colours.map(seat).join(" "))];
}

function offerLanguages() {
  for (const menu of document.querySelectorAll("select.language")) {
    menu.replaceChildren(...choices(Object.entries(LANGUAGES), language));
    menu.addEventListener("change", () => {
      preferences.set({ language: menu.value });
      location.reload();
    });
  }
}

/** Switches between the games and the puzzles, and gives the shown one the header's buttons and the keys. */
export async function start(fail) {
  setColours(info);
  offerLanguages();
  const halma = new Halma();
  const games = { halma, puzzles: new Puzzles(halma.library), basilinda: isStatic ? ABSENT : new Basilinda() };
  const wantedName = () => Object.keys(games).find((name) => location.hash === `#${name}`) ?? "halma";
  let shown; // it follows the address only once that game has loaded

  async function route() {
    dismiss();
    const wanted = wantedName();
    await games[wanted].prepare?.();
    if (wanted !== wantedName()) return;
    shown = games[wanted];
    for (const id of ["new", "open", "save"]) byId(id).hidden = !shown.newGame;
    byId("games").hidden = wanted !== "halma";
    for (const [name, game] of Object.entries(games)) {
      byId(name).hidden = name !== wanted;
      byId(`to-${name}`).ariaCurrent = name === wanted ? "page" : null;
      game.setActive?.(name === wanted);
    }
    for (const help of document.querySelectorAll("[data-for]")) help.hidden = help.dataset.for !== wanted;
  }

  await route();
  addEventListener("hashchange", () => route().catch(fail));
  const help = () => byId("helping").showModal();
  onClicks({ new: () => shown.newGame(), open: () => shown.open(), save: () => shown.save(), help });
  for (const button of document.querySelectorAll("[data-close]")) {
    button.addEventListener("click", () => button.closest("dialog").close());
  }
  addEventListener("keydown", (event) => {
    const taken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
    if (taken || event.target.closest("input, select, textarea") || document.querySelector("dialog[open]")) return;
    const action = event.key === "?" ? help : shown.keys[keyOf(event)];
    if (!action) return;
    event.preventDefault();
    action(event);
  });
}
