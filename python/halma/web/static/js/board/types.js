// The data that the board draws. The core makes it, and docs/web-api.md describes it.

/** @typedef {number[]} Point x and y in the drawing, where neighbours are `pitch` apart. */
/** @typedef {string[]} Path The start and each landing of a move. A pass has none. */
/** @typedef {Record<string, Point>} Arches By a hop's rounded "x,y": from its middle to its control point. */
/** @typedef {{ move: string, path: Path }} Chain */
/** @typedef {Chain & { seat: number }} Played */
/** @typedef {Record<string, { result: "win" | "draw" | "loss" }>} Verdicts By move. */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} pitch
 * @property {Record<string, Point>} squares
 * @property {Arches} arches
 * @property {string} ground
 * @property {string[]} pieces
 */

/**
 * @typedef {object} Position
 * @property {string[][]} pieces
 * @property {number} turn
 * @property {Chain[]} legal
 * @property {Played[]} history
 * @property {boolean} forced_jump
 */

/** @typedef {"moves" | "free" | "none"} Input The legal moves, any piece to any empty square, or nothing. */

/**
 * @typedef {object} Referee Whoever knows the rules.
 * @property {(move: string, manner: { dropped?: boolean }) => boolean | Promise<boolean>} play Whether it went through.
 * @property {(path: Path) => string[] | Promise<string[]>} [onward] The squares that are one hop further.
 * @property {(square?: string) => void} [offerStop] Hears where an unfinished chain could end.
 */

export {};
