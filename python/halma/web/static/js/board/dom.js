// Elements are built from nodes and strings, never from markup, so that names and comments stay text.

/** @typedef {Record<string, unknown>} Attributes A function among them listens for the event of that name. */
/** @typedef {Node | string | false | null | undefined} Child */

/** @type {<T extends Element>(node: T, attributes: Attributes, children: Child[]) => T} */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, /** @type {EventListener} */ (value));
    else if (value !== false && value != null) node.setAttribute(name, String(value));
  }
  node.append(...children.filter((child) => child !== false && child != null).filter((child) => child !== ""));
  return node;
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} markup Only the core's own, which holds nothing that a user has written. */
export const parsed = (markup) => Object.assign(svg("g"), { innerHTML: markup }).children[0];

/** @param {string} rules A sheet that is made by a script passes a strict Content-Security-Policy. */
export function styleSheet(rules) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules);
  return sheet;
}

/** @type {Record<string, string>} */
const UNSHIFTED = { Comma: ",", Period: "." };

/**
 * The key in lower case. Where the layout has no Latin letter or digit on it, it is the US layout's in that place.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code, shiftKey }) {
  const isLatin = /^[ -~]+$/.test(key) && key !== "Process"; // as an input method reports every key
  if (code.startsWith("Digit") && !shiftKey) return code.slice(-1);
  return (isLatin ? key : (UNSHIFTED[code] ?? code.replace("Key", ""))).toLowerCase();
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
