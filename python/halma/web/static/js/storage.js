// The browser's storage, which may be full or switched off.

// Each tab keeps its own value, and a new tab starts from the latest of any.
export const STORAGES = ["sessionStorage", "localStorage"];

export function read(storage, key) {
  try {
    return window[storage].getItem(key);
  } catch {
    return null;
  }
}

/** Null removes the key. Tells whether it worked; if not, the old text stays. */
export function write(storage, key, text) {
  try {
    if (text === null) window[storage].removeItem(key);
    else window[storage].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

function keys(storage) {
  try {
    return Object.keys(window[storage]);
  } catch {
    return [];
  }
}

export const wrapped = (format, state) => JSON.stringify({ format, state });

export function unwrapped(format, text) {
  const stored = JSON.parse(text);
  if (stored.format !== format) throw new Error("another release of halma stored it");
  return stored.state;
}

/** An object that all tabs share. One that a later release has stored is left alone. */
export class SharedStorage {
  #key;
  #unstored = {};

  constructor(name) {
    this.#key = `halma.${name}`;
  }

  get() {
    return { ...this.#stored(), ...this.#unstored };
  }

  set(fields) {
    const old = this.#stored();
    const isStored = old && write("localStorage", this.#key, wrapped(1, { ...old, ...fields }));
    if (!isStored) Object.assign(this.#unstored, fields);
  }

  #stored() {
    try {
      const text = read("localStorage", this.#key);
      return text ? unwrapped(1, text) : {};
    } catch {
      return null;
    }
  }
}

export const preferences = new SharedStorage("preferences");

/** Texts under keys of their own. Those that the browser refuses are held until the page is closed. */
export class KeyedStorage {
  unstored = new Map();
  #prefix;
  #onRefusal;

  constructor(name, onRefusal) {
    [this.#prefix, this.#onRefusal] = [`halma.${name}.`, onRefusal];
  }

  ids() {
    const own = keys("localStorage").filter((key) => key.startsWith(this.#prefix));
    return [...new Set([...own.map((key) => key.slice(this.#prefix.length)), ...this.unstored.keys()])];
  }

  text(id) {
    return this.unstored.get(id) ?? read("localStorage", this.#prefix + id);
  }

  /** Null removes it. Tells whether the browser has taken it. */
  put(id, text) {
    const isStored = write("localStorage", this.#prefix + id, text);
    if (!isStored && text !== null && !this.unstored.has(id)) this.#onRefusal();
    if (isStored || text === null) this.unstored.delete(id);
    else this.unstored.set(id, text);
    return isStored;
  }
}

/** One value for each tab. */
export class TabStorage {
  #key;
  #onRefusal;

  /** `onRefusal` is called at most once. */
  constructor(name, onRefusal) {
    [this.#key, this.#onRefusal] = [`halma.${name}`, onRefusal];
  }

  /** Whether this tab has kept a value, and so is no new one. */
  get isOwn() {
    return Boolean(read("sessionStorage", this.#key));
  }

  recall() {
    const text = STORAGES.map((storage) => read(storage, this.#key)).find(Boolean);
    return text ? unwrapped(1, text) : {};
  }

  keep(state) {
    if (STORAGES.map((storage) => write(storage, this.#key, wrapped(1, state))).every(Boolean)) return;
    this.#onRefusal?.();
    this.#onRefusal = null;
  }
}
