// The empty board and the pieces, drawn from the answer of the call `rules`. They look like those of halma.svg.

import { svg } from "../dom.js";
import { letter } from "../words.js";
import { distance } from "./shapes.js";

export const SEAT_COLOURS = ["#e2620e", "#145fb0", "#f7d93b", "#66c6ee", "#7d1f45", "#fafafa"];
const [WHITE, BLACK, INK, FAINT_INK] = ["#ffffff", "#000000", "#2b2622", "#6b5d45"];
const [LIGHT, DARK, HOLE, EDGE] = ["#f1e6cd", "#e3d3b0", "#cdb98f", "#a48d63"];
const SEAT_INKS = [WHITE, WHITE, INK, INK, WHITE, INK];
const PITCH = 40;
const HALF = PITCH / 2;

function blend(colour, other, share) {
  const channel = (hex, at) => Number.parseInt(hex.slice(at, at + 2), 16);
  const mixed = [1, 3, 5].map((at) => Math.round(channel(colour, at) * (1 - share) + channel(other, at) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

const rim = (seat) => blend(SEAT_COLOURS[seat], BLACK, 0.42);
const tint = (seat) => blend(SEAT_COLOURS[seat], WHITE, 0.58);

export const label = (words, [x, y], size, attributes) =>
  svg("text", { x, y: y + 0.35 * size, "font-size": size, ...attributes }, words);

/** Where each square is. With six directions they are holes on a triangular lattice, so all neighbours look alike. */
export function layoutOf(rules, flipped = false) {
  const hasHoles = rules.options.directions === 6;
  const unit = flipped ? -PITCH : PITCH;
  const project = ([x, y]) => (hasHoles ? [unit * (x + y / 2), (-unit * y * Math.sqrt(3)) / 2] : [unit * x, -unit * y]);
  const points = Object.values(rules.squares).map(project);
  const margin = PITCH * (hasHoles ? 1.5 : 1.15);
  const extreme = (pick) => [0, 1].map((axis) => pick(...points.map((point) => point[axis])));
  const [low, high] = [extreme(Math.min), extreme(Math.max)];
  const centre = (xy) => project(xy).map((value, axis) => value - low[axis] + margin);
  const squares = Object.fromEntries(Object.entries(rules.squares).map(([name, xy]) => [name, centre(xy)]));
  const [width, height] = [0, 1].map((axis) => Math.round(high[axis] - low[axis] + 2 * margin));
  return { rules, flipped, hasHoles, centre, squares, width, height, pitch: PITCH };
}

/** Each seat's home, and its goal where that is nobody's home. */
function camps({ rules: { homes, goals }, squares }) {
  const camp = (seat, names, isHome) => ({ seat, centres: names.map((name) => squares[name]), isHome });
  return homes.flatMap((home, seat) => [
    camp(seat, home, true),
    ...(homes.map(String).includes(String(goals[seat])) ? [] : [camp(seat, goals[seat], false)]),
  ]);
}

const cells = (centres) => centres.map(([x, y]) => `M${x - HALF},${y - HALF}h${PITCH}v${PITCH}h-${PITCH}z`).join("");

/** The cells' sides that no other of these cells shares. */
function border(centres) {
  const inside = new Set(centres.map(String));
  const side = ([x, y], dx, dy) =>
    inside.has(`${x + 2 * dx},${y + 2 * dy}`) ? "" : `M${x + dx - dy},${y + dy - dx}l${2 * dy},${2 * dx}`;
  return centres.map((at) => side(at, HALF, 0) + side(at, -HALF, 0) + side(at, 0, HALF) + side(at, 0, -HALF)).join("");
}

function chequered(layout) {
  const { rules, squares } = layout;
  const dark = Object.keys(squares).filter((name) => (rules.squares[name][0] + rules.squares[name][1]) % 2 === 0);
  return [
    svg("path", { d: border(Object.values(squares)), stroke: EDGE, "stroke-width": 4 }),
    svg("path", { d: cells(Object.values(squares)), fill: LIGHT }),
    svg("path", { d: cells(dark.map((name) => squares[name])), fill: DARK }),
    ...camps(layout).flatMap(({ seat, centres, isHome }) => [
      svg("path", { d: cells(centres), fill: tint(seat), opacity: isHome ? 0.7 : 0.4 }),
      svg("path", { d: border(centres), stroke: rim(seat), "stroke-width": 2, "stroke-dasharray": !isHome && "4 6" }),
    ]),
  ];
}

function holes(layout) {
  const { rules, squares } = layout;
  const [names, { size }] = [Object.keys(squares), rules.options];
  const outlines = rules.star
    ? ["a1 a13 m13", "a17 a5 m5"]
    : [[0, size - 1, -1, -size].map((at) => names.at(at)).join(" ")];
  const plate = outlines.map(
    (corners) =>
      `M${corners
        .split(" ")
        .map((name) => squares[name])
        .join("L")}z`,
  );
  const layer = (colour, width) =>
    plate.map((d) => svg("path", { d, fill: colour, stroke: colour, "stroke-width": width }));
  // Lines between neighbours, as wide as they are long, cover a camp of any shape.
  const painted = camps(layout).flatMap(({ seat, centres, isHome }) => {
    const links = (one) =>
      centres.filter((other) => distance(one, other) < 1.5 * PITCH).map((other) => `M${one}L${other}`);
    const [d, colour] = [centres.flatMap(links).join(""), blend(LIGHT, tint(seat), isHome ? 0.9 : 0.45)];
    return [
      svg("path", { d, stroke: blend(colour, INK, 0.2), "stroke-width": PITCH }),
      svg("path", { d, stroke: colour, "stroke-width": PITCH - 2 }),
    ];
  });
  const circles = Object.values(squares).map(([cx, cy]) => svg("circle", { cx, cy, r: 0.3 * PITCH }));
  const look = { fill: HOLE, "fill-opacity": 0.6, stroke: EDGE, "stroke-opacity": 0.6 };
  return [...layer(EDGE, 1.4 * PITCH + 4), ...layer(LIGHT, 1.4 * PITCH), ...painted, svg("g", look, ...circles)];
}

export const ground = (layout) => (layout.hasHoles ? holes(layout) : chequered(layout));

export function coordinates({ rules, squares, centre, hasHoles }) {
  const [away, last] = [hasHoles ? 1.2 : 0.84, rules.options.size - 1];
  const labels = Object.entries(rules.squares).flatMap(([name, [x, y]]) => {
    if (rules.star) return [label(name, squares[name], 9.5)]; // the letters count along each row, and form no columns
    return [
      x % last === 0 && label(name.slice(1), centre([x + (x ? away : -away), y]), 13),
      y % last === 0 && label(name[0], centre([x, y + (y ? away : -away)]), 13),
    ];
  });
  return svg("g", { fill: FAINT_INK }, ...labels);
}

/** Round the origin. With more than two seats it bears its letter, so that nothing rests on colour alone. */
export function piece({ rules }, seat) {
  const [r, fill] = [0.39 * PITCH, SEAT_COLOURS[seat]];
  return [
    svg("circle", { cx: 0.6, cy: 1.8, r: r + 0.6, opacity: 0.25 }),
    svg("circle", { r, fill, stroke: rim(seat), "stroke-width": 1.4 }),
    rules.players > 2
      ? label(letter(seat), [0, 0], 15, { fill: SEAT_INKS[seat], "font-weight": "bold" })
      : svg("circle", { r: 0.58 * r, fill: blend(fill, WHITE, 0.2) }),
  ];
}

/** A picture that needs no style sheet. With a caption, even an empty one, it also has coordinates. */
export function still(layout, pieces, caption = null) {
  const { width, squares } = layout;
  const height = layout.height + (caption ? 24 : 0);
  const look = { "text-anchor": "middle", "stroke-linecap": "round", "stroke-linejoin": "round" };
  const size = Math.min(14, (1.7 * width) / (caption?.length || 1));
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "font-family": "system-ui, sans-serif", ...look },
    svg("rect", { width, height, rx: 10, fill: "#faf6ec" }),
    ...ground(layout),
    caption !== null && coordinates(layout),
    ...pieces.flatMap((army, seat) =>
      army.map((square) => svg("g", { transform: `translate(${squares[square]})` }, ...piece(layout, seat))),
    ),
    caption && label(caption, [width / 2, height - 16], size, { fill: INK }),
  );
}
