// The dialog that opens a file or pasted text.

import { ask, checkSize } from "../api.js";
import { onSubmit, openDialog } from "../dialog.js";
import { byId, choices } from "../dom.js";
import { Refusal } from "../refusal.js";
import { moveCount, t, translated } from "../words.js";
import { hashIn } from "./links.js";

const HINTS = ["variant", "encoding", "turn", "corner", "move_number", "numbering"];
const A_HINT = new RegExp(`\\b(${HINTS.join("|")})=`, "g");

function describe({ variant, plies, tags }, index) {
  const players = [..."ABCDEF"].map((seat) => tags[seat]).filter(Boolean);
  const parts = [players.join(" – "), tags.Date, variant, moveCount(plies)];
  return [index, `${index + 1}. ${parts.filter(Boolean).join(", ").slice(0, 120)}`];
}

/** `use(loaded)` takes one game, and `useAll(file, query)` all. Gives the function that opens the dialog. */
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
    if (!file.files.length && !text.value.trim()) throw new Refusal(t("choose a file, or paste a game"));
    if (hashIn(text.value)) return location.replace(hashIn(text.value));
    const content = file.files[0] ?? new Blob([text.value]);
    checkSize(content);
    const hints = HINTS.map((name) => [name, byId(`opening-${name}`).value.trim()]).filter(([, value]) => value);
    const query = new URLSearchParams([...hints, ["index", choice.hidden ? 0 : byId("opening-game").value]]);
    if (!file.files.length) query.delete("encoding"); // pasted text has none
    const explain = (error) => {
      byId("opening-more").open ||= error.message.search(A_HINT) >= 0;
      throw new Refusal(inWords(error.message));
    };
    if (wantsAll) return useAll(content, query).catch(explain);
    const loaded = await ask(`load?tree=true&${query}`, content).catch(explain);
    const { count, games } = loaded;
    if (count > 1 && choice.hidden) {
      choice.firstChild.textContent =
        count > games.length
          ? t("The file has {count|# game|# games}; these are the first {shown}", { count, shown: games.length })
          : t("The file has {count|# game|# games}", { count });
      byId("opening-game").replaceChildren(...choices(games.map(describe)));
      choice.hidden = false;
      byId("opening-game").focus();
      return false;
    }
    await use(loaded);
    return true;
  });

  return () => {
    form.reset();
    choice.hidden = true;
    openDialog(dialog);
  };
}

const fieldName = (_, name) =>
  t("the field “{name}” of Open", { name: byId(`opening-${name}`).labels[0].firstChild.textContent.trim() });

/** A back end names its parameters, which here are fields of the dialog. */
export const inWords = (message) => translated(message).replace(A_HINT, fieldName);

export const assumed = (assumptions) =>
  assumptions.map((one) => t("Assuming that {assumption}.", { assumption: inWords(one) })).join(" ");
