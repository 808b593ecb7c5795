import { byId, svg } from "../dom.js";
import { letter, t } from "../words.js";

const [WIDTH, HEIGHT] = [320, 84];
const LEAD_FOR_MOST_OF_THE_HEIGHT = 4;

/** Who leads, along the main line. A click goes to that move. */
export class Graph {
  #line = [];

  constructor(goTo) {
    byId("graph").setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
    const seek = (event) => {
      const { left, width } = byId("graph").getBoundingClientRect();
      const ply = Math.round(((event.clientX - left) / width) * this.#line.length);
      goTo(this.#line[Math.min(ply, this.#line.length) - 1] ?? 0);
    };
    byId("graph").addEventListener("pointerdown", seek);
    byId("graph").addEventListener("pointermove", (event) => event.buttons === 1 && seek(event));
  }

  /** Two sides share one curve, with A's lead upward. With more, each seat has its own. */
  show({ tree, at }, line, steps, partners) {
    this.#line = line;
    const isDuel = new Set(partners.map((partner, seat) => Math.min(partner, seat))).size === 2;
    const x = (ply) => (WIDTH * ply) / line.length;
    const points = line.flatMap((node, index) => {
      const [{ judgement }, { seat }] = [tree[node], steps[node]];
      if (!judgement) return [];
      const own = Math.sign(judgement.plies_to_end) || Math.tanh(judgement.lead / LEAD_FOR_MOST_OF_THE_HEIGHT);
      const y = HEIGHT / 2 - (isDuel && seat % 2 ? -own : own) * (HEIGHT / 2 - 5);
      return [{ seat, mark: judgement.mark, xy: [x(index + 1), y] }];
    });
    const curve = (some) => `M0,${HEIGHT / 2}${some.map(({ xy }) => `L${xy}`).join("")}`;
    const area = (seat, bound) => {
      const d = `${curve(points.map(({ xy }) => ({ xy: [xy[0], bound(xy[1], HEIGHT / 2)] })))}V${HEIGHT / 2}z`;
      return svg("path", { d, class: `area seat-${seat}` });
    };
    const own = (_, seat) =>
      svg("path", { d: curve(points.filter((point) => point.seat === seat)), class: `curve seat-${seat}` });
    const ply = at ? line.indexOf(at) + 1 || null : 0;
    byId("graph").replaceChildren(
      ...(isDuel ? [area(0, Math.min), area(1, Math.max)] : partners.map(own)),
      svg("path", { d: `M0,${HEIGHT / 2}H${WIDTH}`, class: "axis" }),
      ...(isDuel
        ? [0, 1].map((seat) =>
            svg("text", { x: 4, y: seat ? HEIGHT - 4 : 12 }, t("{seat} leads", { seat: letter(seat) })),
          )
        : []),
      ...(ply === null ? [] : [svg("path", { d: `M${x(ply)},0V${HEIGHT}`, class: "now" })]),
      ...points.flatMap(({ mark, xy: [cx, cy] }) => (mark ? [svg("circle", { cx, cy, r: 3, class: mark })] : [])),
    );
  }
}
