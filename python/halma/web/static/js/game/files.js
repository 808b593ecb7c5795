// The dialogs that open, save and share games.

import { ask, checkSize, info, isStatic } from "../api.js";
import { still } from "../board/parts.js";
import { onSubmit, openDialog } from "../dialog.js";
import { byId, choices, download } from "../dom.js";
import { Refusal } from "../refusal.js";
import { counted } from "../words.js";
import { loadedGame } from "./collection.js";
import { linkTo } from "./links.js";
import { gameAt, recordedNames, recordOf } from "./state.js";
import { endOf } from "./tree.js";

const HINTS = ["variant", "turn", "corner"];

function describe({ variant, plies, tags }, index) {
  const players = [..."ABCDEF"].map((seat) => tags[seat]).filter(Boolean);
  const parts = [players.join(" – "), tags.Date, variant, counted(plies, "ply", "plies")];
  return [index, `${index + 1}. ${parts.filter(Boolean).join(", ").slice(0, 120)}`];
}

/** `use(game, assumptions)` takes one game, and `useAll(file, query)` all. Gives the function that opens the dialog. */
export function opening(use, useAll) {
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

  let wantsAll = false; // its button submits nothing by itself, so that Enter opens the chosen game
  byId("opening-all").addEventListener("click", () => {
    wantsAll = true;
    form.requestSubmit();
    wantsAll = false;
  });

  onSubmit(dialog, async () => {
    if (!file.files.length && !text.value.trim()) throw new Refusal("choose a file, or paste a game");
    const content = file.files[0] ?? new Blob([text.value]);
    checkSize(content);
    const hints = HINTS.map((name) => [name, byId(`opening-${name}`).value.trim()]).filter(([, value]) => value);
    const query = new URLSearchParams([...hints, ["index", choice.hidden ? 0 : byId("opening-game").value]]);
    if (wantsAll) return useAll(content, query);
    const loaded = await ask(`load?tree=true&${query}`, content).catch((error) => {
      byId("opening-more").open ||= HINTS.some((name) => error.message.includes(`${name}=`));
      throw new Refusal(inWords(error.message));
    });
    const { assumptions, count, games } = loaded;
    if (count > 1 && choice.hidden) {
      const listed = count > games.length ? `; these are the first ${games.length}` : "";
      choice.firstChild.textContent = `The file has ${count} games${listed} `;
      byId("opening-game").replaceChildren(...choices(games.map(describe)));
      choice.hidden = false;
      byId("opening-game").focus();
      return false;
    }
    await use(await loadedGame(loaded), assumptions.map(inWords));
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
export function saving() {
  let state;
  let view;
  const text = async (record) => (await ask("save", record)).text;

  async function share(record) {
    const link = byId("saving-link");
    link.value = await linkTo(await text(record));
    link.closest("label").hidden = false;
    link.focus();
    const isCopied = await navigator.clipboard?.writeText(link.value).then(
      () => true,
      () => false,
    );
    byId("saving-copied").textContent = isCopied ? "The link has been copied" : "Copy this link";
    return false;
  }

  async function picture(animated) {
    const caption = recordedNames(state)
      .map(([seat, name]) => `${seat}: ${name}`)
      .join(" · ");
    if (isStatic)
      return new XMLSerializer().serializeToString(still(view.layout, view.position.pieces, info.style, caption));
    const game = gameAt(state, animated ? endOf(state.tree) : state.at);
    return (await ask("picture", { ...game, animated, caption, flipped: state.flipped })).text;
  }

  onSubmit(byId("saving"), async (kind) => {
    const { variant } = state;
    const name = variant.split(",")[0];
    if (kind === "game-link") return share(recordOf(state));
    if (kind === "position-link") return share({ variant, fen: view.position.fen, tree: [{}], tags: {}, result: null });
    if (kind === "record") download(`${name}.halma`, await text(recordOf(state)), "application/octet-stream");
    else download(`${name}-${kind}.svg`, await picture(kind === "animation"), "image/svg+xml");
    return true;
  });
  for (const id of ["saving-fen", "saving-link"]) byId(id).addEventListener("focus", (event) => event.target.select());

  return (...current) => {
    [state, view] = current;
    byId("saving-fen").value = view.position.fen;
    byId("saving-link").closest("label").hidden = true;
    openDialog(byId("saving"));
  };
}
