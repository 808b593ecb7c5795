/** @import { Point } from "./types.js" */

import { svg } from "./dom.js";

/** @type {(one: Point, other: Point) => number} */
export const distance = ([x, y], [otherX, otherY]) => Math.hypot(otherX - x, otherY - y);

/** @type {(one: Point, other: Point, share: number) => Point} */
const between = ([x, y], [otherX, otherY], share) => [x + (otherX - x) * share, y + (otherY - y) * share];

/** @type {(from: Point, to: Point, length: number) => Point} */
const towards = (from, to, length) => between(from, to, length / distance(from, to));

/**
 * The control point of a leg: a hop arches upward, the higher the longer, and a step is straight.
 * @type {(from: Point, to: Point, pitch: number) => Point}
 */
function bend(from, to, pitch) {
  const length = distance(from, to);
  const [x, y] = between(from, to, 0.5);
  if (length < 1.5 * pitch) return [x, y];
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const height = Math.min(Math.max(0.7 * pitch, 0.3 * length - 0.15 * pitch), 1.9 * pitch);
  const lift = height * Math.sign(Math.abs(dx) > 0.01 ? dx : -dy);
  return [x + dy * lift, y - dx * lift];
}

/**
 * A long hop passes many squares, so the piece that it clears is ringed.
 * @type {(points: Point[], pitch: number) => SVGElement[]}
 */
function hurdleRings(points, pitch) {
  return points.slice(1).flatMap((to, leg) => {
    const [cx, cy] = between(points[leg], to, 0.5);
    return distance(points[leg], to) > 3 * pitch ? [svg("circle", { cx, cy, r: 0.5 * pitch, class: "hurdle" })] : [];
  });
}

/**
 * An arrow along a chain, with a dot at each landing on the way. It stops `gap` short of the last point.
 * @type {(points: Point[], pitch: number, kind: string, gap: number) => SVGElement}
 */
export function chain(points, pitch, kind, gap) {
  const bends = points.slice(1).map((point, leg) => bend(points[leg], point, pitch));
  const [end, lastBend] = [points[points.length - 1], bends[bends.length - 1]];
  const tip = towards(end, lastBend, gap);
  const neck = towards(end, lastBend, gap + 10);
  if (distance(points[0], bends[0]) < 0.75 * pitch) bends[0] = between(points[0], neck, 0.5);
  const stops = [...points.slice(1, -1), neck];
  const d = `M${points[0]}${stops.map((stop, leg) => `Q${bends[leg]} ${stop}`).join("")}`;
  const [wingX, wingY] = [0.6 * (neck[1] - tip[1]), 0.6 * (tip[0] - neck[0])];
  const head = [tip, [neck[0] + wingX, neck[1] + wingY], [neck[0] - wingX, neck[1] - wingY]];
  return svg(
    "g",
    { class: `chain ${kind}` },
    ...hurdleRings(points, pitch),
    svg("path", { d, class: "halo" }),
    svg("path", { d }),
    svg("polygon", { points: head.join(" ") }),
    ...points.slice(1, -1).map(([cx, cy]) => svg("circle", { cx, cy, r: 4.5 })),
  );
}

/** @param {Point} point */
export const placed = ([x, y], scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

/**
 * For a piece that follows a chain, and swells at the top of each hop.
 * @type {(points: Point[], pitch: number) => Keyframe[]}
 */
export function flight(points, pitch) {
  const samples = 12;
  const frames = points.slice(1).flatMap((to, leg) => {
    const from = points[leg];
    const control = bend(from, to, pitch);
    const swell = distance(from, to) < 1.5 * pitch ? 0.05 : 0.25;
    return Array.from({ length: samples }, (_, sample) => {
      const share = (1 - Math.cos((Math.PI * sample) / samples)) / 2;
      const point = between(between(from, control, share), between(control, to, share), share);
      return { transform: placed(point, 1 + swell * Math.sin(Math.PI * share)) };
    });
  });
  return [...frames, { transform: placed(points[points.length - 1]) }];
}
