import { ask, isStatic } from "./api.js";
import { Basilinda } from "./basilinda/controller.js";
import { SEAT_COLOURS } from "./board/ground.js";
import { byId, onClicks } from "./dom.js";
import { Halma } from "./game/controller.js";
import { dismiss, notify } from "./notice.js";

// The style sheet shows a note in its place.
const ABSENT = { prepare() {}, setActive() {}, keys: {} };

async function start() {
  const info = await ask("info");
  SEAT_COLOURS.forEach((colour, seat) => {
    document.documentElement.style.setProperty(`--seat-${seat}`, colour);
  });
  const games = { halma: new Halma(info), basilinda: isStatic ? ABSENT : new Basilinda(info) };
  const wantedName = () => (location.hash === "#basilinda" ? "basilinda" : "halma");
  let shown; // it follows the address only once that game has loaded

  async function route() {
    dismiss();
    const wanted = wantedName();
    await games[wanted].prepare();
    if (wanted !== wantedName()) return;
    shown = games[wanted];
    for (const id of ["new", "open", "save"]) byId(id).hidden = shown === ABSENT;
    byId("games").hidden = wanted !== "halma";
    for (const [name, game] of Object.entries(games)) {
      byId(name).hidden = name !== wanted;
      byId(`to-${name}`).ariaCurrent = name === wanted ? "page" : null;
      document.querySelector(`[data-for="${name}"]`).hidden = name !== wanted;
      game.setActive(name === wanted);
    }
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
    const action = event.key === "?" ? help : shown.keys[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action(event);
  });
}

/**
 * The first half of a double click may move things, and the second must not then press whatever has come to lie there.
 * A button with `data-once` does not take it either.
 */
function guardDoubleClicks() {
  let first;
  const guard = (event) => {
    const button = event.target.closest("button");
    const name = button?.dataset.key ?? button;
    if (event.detail < 2) first = name;
    else if (button && (name !== first || "once" in button.dataset)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", guard, { capture: true });
}

function fail(error) {
  notify(error.message, { label: "Reload", accept: () => location.reload(), lasting: true });
}

guardDoubleClicks();
start().catch(fail);
