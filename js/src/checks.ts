// WebAssembly would turn any value into some number, so each is checked first.
import { ArgumentError } from "./errors.js";

export function refuse(name: string, wanted: string, value: unknown): never {
  const isPlain = value === null || ["number", "boolean", "undefined"].includes(typeof value);
  throw new ArgumentError(`${name} has to be ${wanted}, not ${isPlain ? value : `of the type ${typeof value}`}`);
}

export function text(name: string, value: unknown): string {
  return typeof value === "string" ? value : refuse(name, "a string", value);
}

export function integer(name: string, value: unknown, low: number, high: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= low && value <= high) return value;
  return refuse(name, `a whole number from ${low} to ${high}`, value);
}

/** Without one, it draws one. */
export function seed(value: unknown = Math.floor(Math.random() * 2 ** 53)): number {
  return integer("seed", value, 0, Number.MAX_SAFE_INTEGER);
}

export function seconds(name: string, value: unknown): number {
  return typeof value === "number" && Number.isFinite(value) ? value : refuse(name, "a number of seconds", value);
}

export function instance<T>(name: string, value: unknown, kind: new (...args: never[]) => T, wanted: string): T {
  return value instanceof kind ? value : refuse(name, wanted, value);
}

export function array<T>(name: string, value: readonly T[] | undefined): readonly T[] {
  return Array.isArray(value) ? value : refuse(name, "an array", value);
}

export function object<T extends object>(name: string, value: T | undefined): T {
  return typeof value === "object" && value !== null ? value : refuse(name, "an object", value);
}

export function callback<T>(name: string, value: T | undefined): T | undefined {
  return value === undefined || typeof value === "function" ? value : refuse(name, "a function", value);
}

/** A misspelt option must not pass for a default. */
export function options<T extends object>(name: string, value: T, known: readonly (keyof T & string)[]): T {
  const stray = Object.keys(object(name, value)).find((key) => !(known as readonly string[]).includes(key));
  if (stray === undefined) return value;
  throw new ArgumentError(`${name} cannot have ${JSON.stringify(stray.slice(0, 40))}, only ${known.join(", ")}`);
}
