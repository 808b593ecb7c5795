import { pause } from "./dom.js";

const BUSY = 429;

/** The server has understood the request, and says what is wrong with it. */
export class Refusal extends Error {}

async function send(path, body, signal) {
  const isFile = body instanceof Blob;
  const request = body && {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  };
  const response = await fetch(`api/${path}`, { ...request, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is halma serve still running?");
  });
  if (response.ok) return response;
  if (response.status === BUSY) {
    await pause(1000 * Number(response.headers.get("Retry-After")));
    return send(path, body, signal);
  }
  const reason = (await response.json().catch(() => null))?.error;
  throw reason ? new Refusal(reason) : new Error(`The server failed (status ${response.status}).`);
}

export const ask = async (path, body, signal) => (await send(path, body, signal)).json();

/** Yields each line of an answer as it arrives. */
export async function* follow(path, body, signal) {
  const reader = (await send(path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop();
    for (const line of lines) {
      signal.throwIfAborted();
      yield JSON.parse(line);
    }
  }
}

export function checkSize(file, info) {
  const most = info.limits.request_bytes;
  if (file.size > most) throw new Refusal(`the file is too large: the board opens up to ${most / 2 ** 20} MB`);
}
