import { html } from "./board/dom.js";

export { html, keyOf, svg } from "./board/dom.js";

export const byId = (id) => document.getElementById(id);

/** Replaces the children, and hands the focus on to the new element with the same `data-key`. */
export function refill(parent, children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children);
  if (key) parent.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });
}

export function onClicks(handlers) {
  for (const [id, handler] of Object.entries(handlers)) byId(id).addEventListener("click", () => handler());
}

export function choices(pairs, chosen) {
  return pairs.map(([value, words]) => html("option", { value, selected: value === chosen }, words));
}

export function download(name, content, type) {
  const address = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
