// The dialog that saves and shares a game.

import { ask, info, isStatic } from "../api.js";
import { onSubmit, openDialog } from "../dialog.js";
import { byId, download } from "../dom.js";
import { picture } from "../picture.js";
import { t } from "../words.js";
import { linkTo } from "./links.js";
import { recordedNames, recordOf } from "./records.js";
import { gameAt } from "./state.js";
import { endOf } from "./tree.js";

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
    byId("saving-copied").textContent = isCopied ? t("The link has been copied") : t("Copy this link");
    return false;
  }

  async function drawn(animated) {
    const caption = recordedNames(state)
      .map(([seat, name]) => `${seat}: ${name}`)
      .join(" · ");
    if (isStatic)
      return new XMLSerializer().serializeToString(picture(view.layout, view.position.pieces, info.style, caption));
    const game = gameAt(state, animated ? endOf(state.tree) : state.at);
    return (await ask("picture", { ...game, animated, caption, flipped: state.flipped })).text;
  }

  onSubmit(byId("saving"), async (kind) => {
    const { variant } = state;
    const name = variant.split(",")[0];
    if (kind === "game-link") return share(recordOf(state));
    if (kind === "position-link") return share({ variant, fen: view.position.fen, tree: [{}], tags: {}, result: null });
    if (kind === "record") download(`${name}.halma`, await text(recordOf(state)), "application/octet-stream");
    else download(`${name}-${kind}.svg`, await drawn(kind === "animation"), "image/svg+xml");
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
