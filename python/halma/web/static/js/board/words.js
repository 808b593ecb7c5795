/** @param {number} seat */
export const letter = (seat) => String.fromCharCode(65 + seat);

/** What the board says to a screen reader. A `seat` is a letter, and a `path` is its squares with spaces between. */
export const SPOKEN = {
  board: "Board. Arrow keys move the cursor, N finds the next choice, and Enter picks it.",
  /** @param {{ square: string }} values */
  empty: ({ square }) => `${square}, empty`,
  /** @param {{ square: string, count: number }} values */
  picked: ({ square, count }) => `${square} picked, ${count} ${count === 1 ? "move" : "moves"}`,
  /** @param {{ square: string, path: string }} values */
  reached: ({ square, path }) => `${square}, reached by ${path}`,
  /** @param {{ seat: string, path: string }} values */
  played: ({ seat, path }) => `${seat} played ${path}`,
  /** @param {{ seat: string }} values */
  passed: ({ seat }) => `${seat} passed`,
};
