// What node and browsers do differently. Nothing is imported from node, so that bundlers leave this alone.
import { FileError } from "./errors.js";

interface NodePort {
  postMessage(message: unknown): void;
  on(event: string, listener: (data: never) => void): void;
}
interface NodeWorker extends NodePort {
  ref(): void;
  unref(): void;
  terminate(): void;
}
interface NodeModules {
  "node:fs": { readFileSync(url: URL): Uint8Array<ArrayBuffer> };
  "node:worker_threads": { Worker: new (script: URL | string, options: object) => NodeWorker; parentPort: NodePort };
}
interface Process {
  getBuiltinModule?<Name extends keyof NodeModules>(name: Name): NodeModules[Name];
}

const nodeModule = (globalThis as { process?: Process }).process?.getBuiltinModule;

function unreadable(url: URL, cause: unknown): FileError {
  return new FileError(`cannot read ${url}: ${cause instanceof Error ? cause.message : cause}`);
}

/** For the calls that give no promise. */
export function readNow(url: URL): Uint8Array<ArrayBuffer> {
  try {
    if (nodeModule) return nodeModule("node:fs").readFileSync(url);
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.overrideMimeType("text/plain; charset=x-user-defined"); // the only way to wait for bytes in a page
    request.send();
    if (request.status !== 200) throw new Error(`status ${request.status}`);
    return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
  } catch (error) {
    throw unreadable(url, error);
  }
}

export async function read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (url.protocol === "file:") return readNow(url);
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw unreadable(url, error);
  }
}

export interface Thread<Out> {
  send(message: Out): void;
  /** Whether it keeps node from exiting. */
  setBusy(busy: boolean): void;
  end(): void;
}

/** `script` is the address of a module, or the content of a plain script. */
export function startWorker<Out, In>(
  script: URL | Uint8Array<ArrayBuffer>,
  hear: (message: In) => void,
  fail: (cause: string) => void,
): Thread<Out> {
  const isModule = script instanceof URL;
  if (nodeModule) {
    const { Worker } = nodeModule("node:worker_threads");
    // Flags such as --input-type are for the main script alone.
    const worker = new Worker(isModule ? script : new TextDecoder().decode(script), { eval: !isModule, execArgv: [] });
    worker.on("message", hear);
    worker.on("error", (error: Error) => fail(error.message));
    worker.unref();
    return {
      send: (message) => worker.postMessage(message),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      end: () => worker.terminate(),
    };
  }
  const address = isModule ? script.href : URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address, { type: isModule ? "module" : "classic" });
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) => fail(event.message ?? `${address} cannot be loaded, or is not allowed by worker-src`);
  return {
    send: (message) => worker.postMessage(message),
    setBusy() {},
    end() {
      worker.terminate();
      URL.revokeObjectURL(address);
    },
  };
}

/** The worker's side. It gives the function that answers. */
export function listenToParent<In, Out>(hear: (message: In) => void): (message: Out) => void {
  const port = nodeModule?.("node:worker_threads").parentPort;
  if (port) port.on("message", hear);
  else globalThis.onmessage = (event) => hear(event.data);
  return (message) => (port ?? globalThis).postMessage(message);
}
