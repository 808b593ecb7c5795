import { byId, html } from "../dom.js";
import { preferences } from "../storage.js";
import { t } from "../words.js";
import { titleOf } from "./card.js";
import { MAIN_GAMES, thumbnail } from "./presets.js";

const SUMMARIES = {
  halma: t("The original, on a large board"),
  "chinese-checkers": t("On the six-pointed star"),
  ugolki: t("A quick race on a chessboard"),
};

/** Asks a new visitor which game to play. Each choice is a short link, and `more` opens the whole list. */
export async function welcome(more) {
  const tile = async (variant) => {
    const words = html("span", {}, html("strong", {}, titleOf({ variant })), SUMMARIES[variant]);
    return html("a", { href: `#${variant}` }, await thumbnail(variant), words);
  };
  byId("welcome-games").replaceChildren(...(await Promise.all(MAIN_GAMES.map(tile))));
  byId("welcome-more").onclick = more;
  byId("welcome").onclose = () => preferences.set({ welcomed: true });
  byId("welcome").showModal();
}
