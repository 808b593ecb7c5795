import { html, svg } from "../dom.js";
import { t } from "../words.js";

const picture = (kind, box, ...parts) =>
  svg("svg", { class: `figure ${kind}`, viewBox: box, "aria-hidden": "true" }, ...parts);

export const man = () =>
  picture(
    "man",
    "0 0 20 30",
    svg("path", { d: "M3 28q0-5 4-7l1-10h4l1 10q4 2 4 7z" }),
    svg("circle", { cx: 10, cy: 7, r: 5 }),
  );

export const captain = () =>
  picture(
    "captain",
    "0 0 30 46",
    svg("path", { d: "M4 44q0-7 7-10l1-9H7v-3h16v3h-5l1 9q7 3 7 10z" }),
    svg("circle", { cx: 15, cy: 16, r: 6 }),
    svg("path", { d: "M3 13q5-2 7-8q5-5 10 0q2 6 7 8z" }),
  );

export const cannon = () =>
  picture(
    "cannon",
    "0 0 36 50",
    svg("path", { d: "M3 33h30v4H3z", class: "iron" }),
    svg("rect", { x: 2, y: 24, width: 6, height: 22, rx: 2 }),
    svg("rect", { x: 28, y: 24, width: 6, height: 22, rx: 2 }),
    svg("path", { d: "M12 2h12v4h-1l3 33a8 8 0 0 1-16 0l3-33h-1z", class: "iron" }),
    svg("path", { d: "M11.6 21h12.8l.4 5H11.2z" }),
  );

/** What stands in a space: "C", "K" or a number of men. */
export function figures(content) {
  if (content === "C") return [cannon()];
  if (content === "K") return [captain()];
  if (!content) return [];
  return [html("span", { class: "stack" }, ...Array.from({ length: content }, man)), html("b", {}, content)];
}

export const menCount = (count) => t("{count|# man|# men}", { count });

export function named(content) {
  return { C: t("a cannon"), K: t("the captain"), 0: t("empty") }[content] ?? menCount(content);
}
