import { parsed, svg } from "./board/dom.js";

/** A picture that needs no style sheet. The layout is what the call `board` answers, and `style` is from `info`. */
export function picture({ width, height: top, squares, ground, pieces }, armies, style, caption = "") {
  const height = top + (caption ? 24 : 0);
  const look = { "text-anchor": "middle", "stroke-linecap": "round", "stroke-linejoin": "round" };
  const size = Math.min(14, (1.7 * width) / caption.length);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "font-family": "system-ui, sans-serif", ...look },
    svg("rect", { width, height, rx: 10, fill: style.paper }),
    parsed(ground),
    ...armies.flatMap((army, seat) =>
      army.map((square) => svg("g", { transform: `translate(${squares[square]})` }, parsed(pieces[seat]))),
    ),
    caption && svg("text", { x: width / 2, y: height - 11, "font-size": size, fill: style.ink }, caption),
  );
}
