import { pause } from "../dom.js";
import { Refusal } from "../refusal.js";

const BUSY = 429;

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
