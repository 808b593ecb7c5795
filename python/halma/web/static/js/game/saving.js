// The dialog that saves and shares a game.

import { ask, info, isStatic } from "../api.js";
import { onSubmit, openDialog } from "../dialog.js";
import { byId, download, onClicks } from "../dom.js";
import { picture } from "../picture.js";
import { t } from "../words.js";
import { presetOf } from "./card.js";
import { linkTo } from "./links.js";
import { recordedNames, recordOf } from "./records.js";
import { gameAt } from "./state.js";
import { endOf } from "./tree.js";

/**
 * Gives the functions that open the dialog: to `save`, or only to `send` the game's link, which holds what `linkedRecord`
 * gives. It saves the game as it stood then, even if engines play on.
 */
export function saving(store, linkedRecord) {
  let state;
  let view;
  const [dialog, link] = [byId("saving"), byId("saving-link")];
  const text = async (record) => (await ask("save", record)).text;

  async function share(record) {
    link.value = await linkTo(await text(record));
    const isCode = link.value.startsWith("#");
    byId("saving-shared").hidden = false;
    byId("saving-local").hidden = !isCode;
    byId("saving-share").hidden = isCode || !navigator.share;
    link.focus();
    const isCopied = await navigator.clipboard?.writeText(link.value).then(
      () => true,
      () => false,
    );
    byId("saving-copied").textContent = isCopied
      ? t("Copied. Paste it into a message.")
      : t("Copy this into a message.");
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

  onSubmit(dialog, async (kind) => {
    const { variant } = state;
    const name = presetOf(variant);
    if (kind === "game-link") return share(linkedRecord(state));
    if (kind === "position-link") return share({ variant, fen: view.position.fen, tree: [{}], tags: {}, result: null });
    if (kind === "record") download(`${name}.halma`, await text(recordOf(state)), "application/octet-stream");
    else download(`${name}-${kind}.svg`, await drawn(kind === "animation"), "image/svg+xml");
    return true;
  });
  for (const id of ["saving-fen", "saving-link"]) byId(id).addEventListener("focus", (event) => event.target.select());

  // It also fails when the player only changes their mind.
  onClicks({ "saving-share": () => navigator.share({ url: link.value }).catch(() => link.focus()) });

  function open(isSending) {
    ({ state, view } = store);
    dialog.classList.toggle("sending", isSending);
    byId("saving-title").textContent = isSending ? t("Send your move") : t("Save or share");
    byId("saving-fen").value = view.position.fen;
    byId("saving-shared").hidden = true;
    openDialog(dialog);
    if (isSending) dialog.querySelector("[value=game-link]").click();
  }
  return { save: () => open(false), send: () => open(true) };
}
