// The package's own files, by their paths in it. They lie beside this one, unless they come inside modules: that is the
// one form of a file which every bundler takes without being told how.
import { FileError } from "./errors.js";
import { read, readNow } from "./platform.js";

export const WASM = "halma.wasm";

// Held in a constant, or a bundler would emit every file that a path could stand for.
const HERE = import.meta.url;

export interface Files {
  /** In base64. The WebAssembly is also gzipped, since a server could not compress it well in that form. */
  embedded: Map<string, string>;
  /** The address of a file or a folder that the user has moved. */
  moved: Map<string, string>;
  isBundled: boolean;
}

export const files: Files = { embedded: new Map(), moved: new Map(), isBundled: false };

/** For the modules that scripts/build_wasm.sh writes. */
export function embed(path: string, base64: string): void {
  files.embedded.set(path, base64);
  files.isBundled ||= path === WASM;
}

export function move(path: string, address: string | URL): void {
  files.moved.set(path, new URL(address, globalThis.location?.href ?? HERE).href);
}

/** The file's content if it is embedded, and otherwise its address. */
export function find(path: string): Uint8Array<ArrayBuffer> | URL {
  for (const [from, address] of files.moved)
    if (path.startsWith(from)) return new URL(path.slice(from.length), address);
  const base64 = files.embedded.get(path);
  if (base64 !== undefined) {
    const characters = atob(base64);
    return new Uint8Array(characters.length).map((_, at) => characters.charCodeAt(at));
  }
  if (!files.isBundled) return new URL(path, HERE);
  throw new FileError(`${path} is not in the bundle: add import "halma/${path.replace(/\w+$/, "js")}" to your program`);
}

export async function readFile(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const file = find(path);
  if (file instanceof URL) return read(file);
  if (path !== WASM) return file;
  const unpacked = new Blob([file]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/** For the calls that give no promise. */
export function readFileNow(path: string): Uint8Array<ArrayBuffer> {
  const file = find(path);
  return file instanceof URL ? readNow(file) : file;
}
