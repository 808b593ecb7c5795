// A link holds a record, compressed, after `#game1=`. The 1 is its format. Browsers send none of that to a server.

import { Refusal } from "../refusal.js";
import { t } from "../words.js";

const START = "#game1=";

export const isLink = (hash) => /^#game\d/.test(hash);

/** Such an address would lead a friend to their own computer. */
const LOOPBACK = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f..:.+\])$/;

/** The part from `#` on, if the text is a link or only that part. */
export const hashIn = (text) => /^\S*(#game\d+=\S*)$/.exec(text.trim())?.[1];

/** Where the page has no address that others can reach, it is only the part from `#` on. */
export async function linkTo(text, address = location.href) {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const link = new URL(START + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), address);
  return LOOPBACK.test(link.hostname) ? link.hash : link.href;
}

/** The record, as a file. */
export async function linked(hash, mostBytes) {
  if (!hash.startsWith(START)) throw new Refusal(t("a later release of halma has made it"));
  let size = 0;
  const capped = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > mostBytes) stream.terminate();
      else stream.enqueue(chunk);
    },
  });
  try {
    // A sentence's full stop or bracket is often copied with it.
    const base64 = hash
      .slice(START.length)
      .replace(/[.,;:!?)\]]+$/, "")
      .replaceAll("-", "+")
      .replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]).stream();
    const file = await new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(capped)).blob();
    if (size <= mostBytes) return file;
  } catch {
    throw new Refusal(t("it is damaged or cut short"));
  }
  throw new Refusal(t("it holds more than {size} MB", { size: mostBytes / 2 ** 20 }));
}
