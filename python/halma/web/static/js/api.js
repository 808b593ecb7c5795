// All that the page knows of the rules and the engine, it asks through the calls of docs/web-api.md. `halma serve` answers
// them, or on the static site the WebAssembly module does.

import { Refusal } from "./refusal.js";
import { t } from "./words.js";

export const isStatic = document.documentElement.dataset.backend === "local";

const backend = await import(isStatic ? "./backend/local.js" : "./backend/server.js");

/** `ask(call, body, signal)` gives the answer, and `follow` yields each part of one as it comes. */
export const { ask, follow } = backend;

/** The presets, the levels, the marks, the colours and the limits. */
export const info = await ask("info");

export function checkSize(file) {
  const most = info.limits.request_bytes;
  if (file.size > most)
    throw new Refusal(t("the file is too large: the board opens up to {size} MB", { size: most / 2 ** 20 }));
}
