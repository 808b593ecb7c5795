// Frameworks such as Vue put a proxy round an object. That cannot reach #fields, and wraps any object that it finds in
// other fields, but it leaves a function alone. So each public class keeps its state behind one.

export type Hidden<T> = () => T;

export function hide<T>(state: T): Hidden<T> {
  return () => state;
}
