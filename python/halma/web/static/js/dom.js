// Elements are built from nodes and strings, never from markup, so that names and comments stay text.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child !== false && child != null && child !== ""));
  return node;
}

/** A function among the attributes listens for the event of that name. */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

/** Replaces the children, and hands the focus on to the new element with the same `data-key`. */
export function refill(parent, children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children);
  if (key) parent.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });
}

export function onClicks(handlers) {
  for (const [id, handler] of Object.entries(handlers)) byId(id).addEventListener("click", () => handler());
}

const UNSHIFTED = { Comma: ",", Period: "." };

/** The key in lower case. Where the layout has no Latin letter or digit on it, it is the US layout's in that place. */
export function keyOf({ key, code, shiftKey }) {
  const isLatin = /^[ -~]+$/.test(key) && key !== "Process"; // as an input method reports every key
  if (code.startsWith("Digit") && !shiftKey) return code.at(-1);
  return (isLatin ? key : (UNSHIFTED[code] ?? code.replace("Key", ""))).toLowerCase();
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

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
