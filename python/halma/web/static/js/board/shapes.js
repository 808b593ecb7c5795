/** @import { Arches, Layout, Point } from "./types.js" */

import { svg } from "./dom.js";

/** @type {(one: Point, other: Point) => number} */
export const distance = ([x, y], [otherX, otherY]) => Math.hypot(otherX - x, otherY - y);

/** @type {(one: Point, other: Point, share: number) => Point} */
const between = ([x, y], [otherX, otherY], share) => [x + (otherX - x) * share, y + (otherY - y) * share];

/** @type {(from: Point, to: Point, length: number) => Point} */
const towards = (from, to, length) => between(from, to, length / distance(from, to));

/** @type {(from: Point, to: Point, arches: Arches) => Point | undefined} A step has none. */
const archOf = ([x, y], [toX, toY], arches) => arches[`${Math.round(toX - x)},${Math.round(toY - y)}`];

/** @type {(from: Point, to: Point, arches: Arches) => Point} The control point of a leg. */
function bend(from, to, arches) {
  const [[x, y], [across, down]] = [between(from, to, 0.5), archOf(from, to, arches) ?? [0, 0]];
  return [x + across, y + down];
}

/**
 * A long hop passes many squares, so the piece that it clears is ringed.
 * @type {(points: Point[], layout: Layout) => SVGElement[]}
 */
function hurdleRings(points, { pitch, arches }) {
  return points.slice(1).flatMap((to, leg) => {
    const [cx, cy] = between(points[leg], to, 0.5);
    const isLongHop = archOf(points[leg], to, arches) && distance(points[leg], to) > 3 * pitch;
    return isLongHop ? [svg("circle", { cx, cy, r: 0.5 * pitch, class: "hurdle" })] : [];
  });
}

/**
 * An arrow along a chain, with a dot at each landing on the way. It stops `gap` short of the last point.
 * @type {(points: Point[], layout: Layout, kind: string, gap: number) => SVGElement}
 */
export function chain(points, layout, kind, gap) {
  const bends = points.slice(1).map((point, leg) => bend(points[leg], point, layout.arches));
  const [end, lastBend] = [points[points.length - 1], bends[bends.length - 1]];
  const tip = towards(end, lastBend, gap);
  const neck = towards(end, lastBend, gap + 10);
  if (distance(points[0], bends[0]) < 0.75 * layout.pitch) bends[0] = between(points[0], neck, 0.5);
  const stops = [...points.slice(1, -1), neck];
  const d = `M${points[0]}${stops.map((stop, leg) => `Q${bends[leg]} ${stop}`).join("")}`;
  const [wingX, wingY] = [0.6 * (neck[1] - tip[1]), 0.6 * (tip[0] - neck[0])];
  const head = [tip, [neck[0] + wingX, neck[1] + wingY], [neck[0] - wingX, neck[1] - wingY]];
  return svg(
    "g",
    { class: `chain ${kind}` },
    ...hurdleRings(points, layout),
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
 * @type {(points: Point[], arches: Arches) => Keyframe[]}
 */
export function flight(points, arches) {
  const samples = 12;
  const frames = points.slice(1).flatMap((to, leg) => {
    const from = points[leg];
    const control = bend(from, to, arches);
    const swell = archOf(from, to, arches) ? 0.25 : 0.05;
    return Array.from({ length: samples }, (_, sample) => {
      const share = (1 - Math.cos((Math.PI * sample) / samples)) / 2;
      const point = between(between(from, control, share), between(control, to, share), share);
      return { transform: placed(point, 1 + swell * Math.sin(Math.PI * share)) };
    });
  });
  return [...frames, { transform: placed(points[points.length - 1]) }];
}
