// The dialogs that open and save games.

import { ask, checkSize, Refusal } from "../api.js";
import { onSubmit, openDialog } from "../dialog.js";
import { byId, choices, download } from "../dom.js";
import { counted } from "../words.js";
import { gameOf, openedGame, recordedNames, recordOf } from "./state.js";

const HINTS = ["variant", "turn", "corner"];

function describe({ variant, plies, tags }, index) {
  const players = [..."ABCDEF"].map((seat) => tags[seat]).filter(Boolean);
  const parts = [players.join(" – "), tags.Date, variant, counted(plies, "ply", "plies")];
  return [index, `${index + 1}. ${parts.filter(Boolean).join(", ").slice(0, 120)}`];
}

/** `use(game, assumptions)` takes the game that was read. Gives the function that opens the dialog. */
export function opening(info, use) {
  const [dialog, file, text, choice] = ["", "-file", "-text", "-choice"].map((part) => byId(`opening${part}`));
  const form = dialog.querySelector("form");

  text.addEventListener("input", () => {
    file.value = "";
    choice.hidden = true;
  });
  file.addEventListener("change", () => {
    text.value = "";
    choice.hidden = true;
    if (file.files.length) form.requestSubmit();
  });

  onSubmit(dialog, async () => {
    if (!file.files.length && !text.value.trim()) throw new Refusal("choose a file, or paste a game");
    const content = file.files[0] ?? new Blob([text.value]);
    checkSize(content, info);
    const hints = HINTS.map((name) => [name, byId(`opening-${name}`).value.trim()]).filter(([, value]) => value);
    const query = new URLSearchParams([...hints, ["index", choice.hidden ? 0 : byId("opening-game").value]]);
    const { record, assumptions, count, games } = await ask(`load?${query}`, content).catch((error) => {
      byId("opening-more").open ||= HINTS.some((name) => error.message.includes(`${name}=`));
      throw new Refusal(inWords(error.message));
    });
    if (count > 1 && choice.hidden) {
      const listed = count > games.length ? `; these are the first ${games.length}` : "";
      choice.firstChild.textContent = `The file has ${count} games${listed} `;
      byId("opening-game").replaceChildren(...choices(games.map(describe)));
      choice.hidden = false;
      byId("opening-game").focus();
      return false;
    }
    const position = await ask("position", gameOf({ ...record, ply: record.moves.length }));
    await use(openedGame(record, position, info), assumptions.map(inWords));
    return true;
  });

  return () => {
    form.reset();
    choice.hidden = true;
    openDialog(dialog);
  };
}

// The server names the API's parameters, which here are fields of the dialog.
const inWords = (message) => message.replace(/\b(variant|turn|corner)=/g, "the $1 field");

/** Gives the function that opens the dialog. It saves the game as it stood then, even if engines play on. */
export function saving(info) {
  let state;
  onSubmit(byId("saving"), async (kind) => {
    const name = state.variant.split(",")[0];
    if (kind === "record") {
      download(`${name}.halma`, (await ask("save", recordOf(state, info))).text, "application/octet-stream");
      return;
    }
    const animated = kind === "animation";
    const game = gameOf(animated ? { ...state, ply: state.moves.length } : state);
    const names = recordedNames(state, info).map(([seat, name]) => `${seat}: ${name}`);
    const caption = names.join(" · ");
    const { text } = await ask("picture", { ...game, animated, caption, flipped: state.flipped });
    download(`${name}-${kind}.svg`, text, "image/svg+xml");
  });
  byId("saving-fen").addEventListener("focus", (event) => event.target.select());

  return (current, position) => {
    state = current;
    byId("saving-fen").value = position.fen;
    openDialog(byId("saving"));
  };
}
