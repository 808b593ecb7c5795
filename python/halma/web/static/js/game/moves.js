import { byId, html, refill } from "../dom.js";
import { letter, moveName, t } from "../words.js";
import { face } from "./clocks.js";
import { KINDS, MARK_NAMES, markOf } from "./judgements.js";
import { childrenOf, mainLine, siblingsOf, variationOf } from "./tree.js";

const DEEPEST = 6; // variations are indented no further

/** The move list, with its variations, comments and marks, and the record's tags. */
export class MoveList {
  #content = [];
  #goTo;

  constructor(goTo) {
    this.#goTo = goTo;
  }

  show(state, steps) {
    const list = byId("moves");
    const content = [state.tree, state.tags];
    const isChanged = content.some((part, index) => part !== this.#content[index]);
    if (isChanged) {
      list.classList.toggle("in-threes", state.levels.length % 3 === 0);
      refill(list, this.#rows(state.tree, steps));
      showTags(state);
    }
    const hasMoved =
      state.at !== this.#content[2] || state.id !== this.#content[3] || this.#content[4] !== list.clientHeight;
    this.#content = [...content, state.at, state.id, list.clientHeight];

    // Only the current move is a stop for the Tab key; the arrow keys reach the others.
    const hadFocus = list.contains(document.activeElement);
    for (const old of list.querySelectorAll("[aria-current]")) Object.assign(old, { ariaCurrent: null, tabIndex: -1 });
    const current = list.querySelector(`[data-key="node-${state.at}"]`);
    if (current) Object.assign(current, { ariaCurrent: "step", tabIndex: 0 });
    if (hadFocus) current?.focus({ preventScroll: true });
    if (hasMoved) list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0; // scrollIntoView moves the page
    byId("promote").ariaDisabled = !variationOf(state.tree, state.at);
    byId("delete").ariaDisabled = !state.at;
  }

  #button(tree, steps, node, isNumbered) {
    const [{ move, path, seat, number }, { clock }, mark] = [steps[node], tree[node], markOf(tree[node])];
    const hops = path.length > 2 && path.length - 1;
    const attributes = {
      type: "button",
      class: `seat-${seat}`,
      tabindex: -1,
      title:
        clock == null ? path.join("-") : t("{move}, with {time} left", { move: path.join("-"), time: face(clock) }),
      "aria-label": [
        `${number}. ${letter(seat)} ${moveName(move)}`,
        hops && t("{hops|# hop|# hops}", { hops }),
        MARK_NAMES[KINDS[mark]],
      ]
        .filter(Boolean)
        .join(", "),
      "data-key": `node-${node}`,
      click: () => this.#goTo(node),
    };
    const after = mark ? html("b", { class: KINDS[mark] }, mark) : hops && html("small", {}, `×${hops}`);
    return html("button", attributes, isNumbered && `${number}. `, moveName(move), after);
  }

  #rows(tree, steps) {
    const comment = (node) => (tree[node].comment ? [html("li", { class: "comment" }, tree[node].comment)] : []);
    const rows = comment(0);
    let [row, number, column] = [null, null, 0];
    for (const node of mainLine(tree)) {
      if (!row || steps[node].number !== number) {
        if (steps[node].number !== number) column = 0;
        [row, number] = [html("div"), steps[node].number];
        row.append(...Array.from({ length: column }, () => html("span")));
        rows.push(html("li", {}, html("span", { class: "number" }, number), row));
      }
      row.append(this.#button(tree, steps, node));
      const asides = [...comment(node), ...this.#variations(tree, steps, siblingsOf(tree, node).slice(1))];
      column++;
      if (asides.length) row = null;
      rows.push(...asides);
    }
    return rows;
  }

  /** A row for each stretch of a variation. Those that branch from it come between, indented further. */
  #variations(tree, steps, firsts) {
    const rows = [];
    const waiting = firsts.map((node) => ({ node, depth: 1, isFirst: true })).reverse();
    while (waiting.length) {
      const { node, depth, isFirst } = waiting.pop();
      const row = html("li", { class: `variation${isFirst ? " first" : ""}` });
      row.style.setProperty("--depth", Math.min(depth, DEEPEST));
      rows.push(row);
      for (let at = node; at; [at] = childrenOf(tree)[at]) {
        row.append(this.#button(tree, steps, at, at === node || steps[at].number !== steps[tree[at].parent].number));
        if (tree[at].comment) row.append(html("span", { class: "comment" }, tree[at].comment));
        const others = at === node && isFirst ? [] : siblingsOf(tree, at).slice(1);
        if (!others.length) continue;
        const [next] = childrenOf(tree)[at];
        if (next) waiting.push({ node: next, depth });
        waiting.push(...others.map((other) => ({ node: other, depth: depth + 1, isFirst: true })).reverse());
        break;
      }
    }
    return rows;
  }
}

function showTags({ tags, levels }) {
  const shownElsewhere = levels.map((_, seat) => letter(seat));
  const entries = Object.entries(tags).filter(([name]) => !shownElsewhere.includes(name));
  byId("about").hidden = entries.every(([name]) => name === "Date");
  byId("tags").replaceChildren(...entries.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
}
