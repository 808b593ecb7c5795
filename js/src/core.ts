// An instance of the WebAssembly module, and the way into its C API.
import { ArgumentError, ERRORS, HalmaError, StateError } from "./errors.js";
import { i32, type Readable, type Type } from "./structs.js";

const SHORT_BUFFER = 7;
const STOPPED = 9;
const FIRST_BUFFER_BYTES = 32_768;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A string goes with a zero after it, bytes as they are, and an array as one of i32. */
type Content = string | Uint8Array | readonly number[];
export type Argument = number | Content;

export interface Listener {
  onProgress?(pointer: number): void;
  shouldStop?(): unknown;
}

let compiled: WebAssembly.Module | undefined;
let sharedCore: Core | undefined;

export function setModule(module: WebAssembly.Module): void {
  compiled = module;
}

export function compiledModule(): WebAssembly.Module {
  if (!compiled) throw new StateError("the module is not ready: first await load()");
  return compiled;
}

/** For short calls. What needs much memory gets an instance of its own, which the garbage collector takes back whole. */
export function shared(): Core {
  sharedCore ??= new Core();
  return sharedCore;
}

/** For the calls that take a text and its length. */
export function counted(text: string): [Uint8Array, number] {
  const bytes = encoder.encode(text);
  return [bytes, bytes.length];
}

export function encode<T>(type: Type<T>, value: T): Uint8Array {
  const bytes = new Uint8Array(type.size);
  type.write(new DataView(bytes.buffer), 0, value);
  return bytes;
}

export class Core {
  readonly functions: Record<string, (...args: number[]) => number>;
  readonly #memory: WebAssembly.Memory;
  #view!: DataView;
  #bytes!: Uint8Array;
  #listener: Listener = {};
  #thrown: { error: unknown } | undefined;

  constructor() {
    const { exports } = new WebAssembly.Instance(compiledModule(), {
      halma: {
        on_progress: (_: number, pointer: number) => this.#callBack(() => void this.#listener.onProgress?.(pointer)),
        should_stop: () => this.#callBack(() => this.#listener.shouldStop?.()),
      },
      env: { emscripten_notify_memory_growth: () => this.#viewMemory() },
      wasi_snapshot_preview1: this.#system(),
    });
    this.functions = exports as Core["functions"];
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#viewMemory();
    this.functions._initialize();
  }

  #viewMemory(): void {
    this.#view = new DataView(this.#memory.buffer);
    this.#bytes = new Uint8Array(this.#memory.buffer);
  }

  get bytesOfMemory(): number {
    return this.#bytes.length;
  }

  /** The little of an operating system that the core asks for. */
  #system(): WebAssembly.ModuleImports {
    return {
      clock_time_get: (_clock: number, _precision: bigint, time: number) => {
        this.#view.setBigUint64(time, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      environ_sizes_get: (count: number, size: number) => {
        for (const at of [count, size]) i32.write(this.#view, at, 0);
        return 0;
      },
      environ_get: () => 0,
      random_get: (at: number, size: number) => {
        crypto.getRandomValues(this.#bytes.subarray(at, at + size));
        return 0;
      },
    };
  }

  /** An exception stops the call, and is thrown once the core has cleaned up. */
  #callBack(listen: () => unknown): number {
    try {
      return this.#thrown || listen() ? 1 : 0;
    } catch (error) {
      this.#thrown = { error };
      return 1;
    }
  }

  read<T>(type: Readable<T>, at: number): T {
    return type.read(this.#view, at);
  }

  readList<T>(type: Readable<T>, at: number, count: number): T[] {
    const items = new Array<T>(count);
    for (let index = 0; index < count; index++) items[index] = type.read(this.#view, at + index * type.size);
    return items;
  }

  readText(at: number, end = this.#bytes.indexOf(0, at)): string {
    return decoder.decode(this.#bytes.subarray(at, end));
  }

  #lendBytes<T>(size: number, use: (at: number) => T): T {
    const at = this.functions.malloc(size);
    if (!at) throw new HalmaError("there is not enough memory for that");
    try {
      return use(at);
    } finally {
      this.functions.free(at);
    }
  }

  /** Lends a copy for as long as `use` runs. It must not also take a size: node 20 miscompiles that, and crashes. */
  lend<T>(content: Content, use: (at: number) => T): T {
    // Four bytes hold an i32, and any unit of a string.
    const size = content.length * (content instanceof Uint8Array ? 1 : 4);
    return this.#lendBytes(size + 1, (at) => {
      if (content instanceof Uint8Array) this.#bytes.set(content, at);
      else if (typeof content !== "string")
        for (let index = 0; index < content.length; index++) this.#view.setInt32(at + 4 * index, content[index], true);
      else if (content.includes("\0")) throw new ArgumentError("the text has a null character");
      else this.#bytes[at + encoder.encodeInto(content, this.#bytes.subarray(at, at + size)).written] = 0;
      return use(at);
    });
  }

  /** It puts addresses in the place of the arguments that are no numbers. */
  #status(name: string, args: Argument[]): number {
    const index = args.findIndex((argument) => typeof argument !== "number");
    if (index < 0) return this.functions[name](...(args as number[]));
    return this.lend(args[index] as Content, (at) => {
      args[index] = at;
      return this.#status(name, args);
    });
  }

  /** Throws unless the call has succeeded. */
  check(status: number): void {
    const thrown = this.#thrown;
    this.#thrown = undefined;
    if (thrown) throw thrown.error;
    if (status === 0) return;
    const kind = status === STOPPED ? StateError : (ERRORS[status - 1] ?? HalmaError);
    throw new kind(this.readText(this.functions.halma_message()));
  }

  call(name: string, ...args: Argument[]): void {
    this.check(this.#status(name, args));
  }

  /** For a function whose last parameter gets its result. */
  get<T>(type: Readable<T>, name: string, ...args: Argument[]): T {
    return this.#lendBytes(type.size, (at) => {
      this.call(name, ...args, at);
      return this.read(type, at);
    });
  }

  #fill<T>(unit: number, capacity: number, name: string, args: Argument[], take: (at: number, count: number) => T): T {
    const header = 8;
    return this.#lendBytes(header + unit * capacity, (needed) => {
      const status = this.#status(name, [...args, needed + header, capacity, needed]);
      if (status === SHORT_BUFFER) return this.#fill(unit, this.read(i32, needed), name, args, take);
      this.check(status);
      return take(needed + header, this.read(i32, needed));
    });
  }

  list<T>(type: Readable<T>, name: string, ...args: Argument[]): T[] {
    const capacity = Math.ceil(FIRST_BUFFER_BYTES / type.size);
    return this.#fill(type.size, capacity, name, args, (at, count) => this.readList(type, at, count));
  }

  optionalText(name: string, ...args: Argument[]): string | null {
    return this.#fill(1, FIRST_BUFFER_BYTES, name, args, (at, count) =>
      count ? this.readText(at, at + count - 1) : null,
    );
  }

  text(name: string, ...args: Argument[]): string {
    return this.optionalText(name, ...args) ?? "";
  }

  json<T>(name: string, ...args: Argument[]): T {
    return JSON.parse(this.text(name, ...args));
  }

  /** Uses a handle, and frees it. */
  holding<T>(kind: "game" | "record" | "reader", handle: number, use: (handle: number) => T): T {
    try {
      return use(handle);
    } finally {
      this.functions[`halma_${kind}_free`](handle);
    }
  }

  /** `run` gets the fields by which a struct of options reaches the listener. */
  listening<T>(listener: Listener, run: (callbacks: { onProgress: number; shouldStop: number; context: 0 }) => T): T {
    const { halma_js_on_progress, halma_js_should_stop } = this.functions;
    this.#listener = listener;
    try {
      const onProgress = listener.onProgress ? halma_js_on_progress() : 0;
      return run({ onProgress, shouldStop: listener.shouldStop ? halma_js_should_stop() : 0, context: 0 });
    } finally {
      this.#listener = {};
    }
  }
}
