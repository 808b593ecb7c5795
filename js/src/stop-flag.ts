// A searching worker takes no messages, so it is stopped through something that it can look at. That is shared memory
// where there is any. A page has none without special headers, but a worker can see that a blob's URL has been revoked.
import { StateError } from "./errors.js";

export type StopFlag = Int32Array | string;

const LOOK_EVERY_MS = 50;

export function newFlag(): StopFlag {
  if (globalThis.SharedArrayBuffer) return new Int32Array(new SharedArrayBuffer(4));
  return URL.createObjectURL(new Blob());
}

/** This also releases it. */
export function raise(flag: StopFlag): void {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

function exists(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

function requireBlobs(): void {
  const own = URL.createObjectURL(new Blob());
  const isReadable = exists(own);
  URL.revokeObjectURL(own);
  if (!isReadable) throw new StateError("the worker's Content-Security-Policy has to allow blob: in connect-src");
}

/** Gives the function that says whether the flag is raised. */
export function watch(flag: StopFlag): () => boolean {
  if (typeof flag !== "string") return () => Atomics.load(flag, 0) !== 0;
  requireBlobs();
  let isRaised = false;
  let nextLook = 0;
  return () => {
    if (isRaised || performance.now() < nextLook) return isRaised;
    isRaised = !exists(flag);
    nextLook = performance.now() + LOOK_EVERY_MS;
    return isRaised;
  };
}
