import { byId, html } from "./dom.js";
import { capitalised, t, translated } from "./words.js";

let timer;

export function dismiss() {
  clearTimeout(timer);
  byId("notice").hidden = true;
}

/** A message at the foot of the page, perhaps with an offer: `{ label, accept, lasting, signal }`. */
export function notify(words, offer) {
  const button = (label, action, attributes) => {
    const click = () => {
      dismiss();
      action?.();
    };
    return html("button", { type: "button", click, ...attributes }, label);
  };
  dismiss();
  byId("notice").hidden = false;
  byId("notice").replaceChildren(
    html("span", {}, capitalised(translated(words))),
    offer?.label ? button(offer.label, offer.accept) : "",
    button("×", null, { "aria-label": t("Dismiss") }),
  );
  const shown = byId("notice").firstChild;
  offer?.signal?.addEventListener("abort", () => shown.isConnected && dismiss());
  if (!offer?.lasting) timer = setTimeout(dismiss, offer ? 12_000 : 7_000);
}

export const isShowing = (words) => !byId("notice").hidden && byId("notice").firstChild.textContent === words;
