import { byId, html, refill } from "../dom.js";
import { counted, letter } from "../words.js";

/** The move list, with the record's tags and comments. */
export class MoveList {
  #content = null;
  #goTo;

  constructor(goTo) {
    this.#goTo = goTo;
  }

  show(state, history) {
    const list = byId("moves");
    const content = JSON.stringify([state.variant, state.fen, state.moves, state.comments, state.tags]);
    if (content !== this.#content) {
      list.classList.toggle("in-threes", state.levels.length % 3 === 0);
      refill(list, this.#rows(history, state.comments));
      showTags(state);
    }
    this.#content = content;

    // Only the current move is a stop for the Tab key; the arrow keys reach the others.
    const hadFocus = list.contains(document.activeElement);
    for (const old of list.querySelectorAll("[aria-current]")) Object.assign(old, { ariaCurrent: null, tabIndex: -1 });
    const current = list.querySelector(`[data-key="ply-${state.ply}"]`);
    if (current) Object.assign(current, { ariaCurrent: "step", tabIndex: 0 });
    if (hadFocus) current?.focus({ preventScroll: true });
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0; // scrollIntoView would move the page too
  }

  #rows(history, comments) {
    const comment = (ply) => (comments[ply] ? [html("li", { class: "comment" }, comments[ply])] : []);
    const rows = comment(0);
    let row = null;
    history.forEach(({ move, path, seat, number }, index) => {
      if (!row || number !== history[index - 1].number) {
        row = html("div");
        rows.push(html("li", {}, html("span", { class: "number" }, number), row));
      }
      const hops = path.length > 2 && path.length - 1;
      const attributes = {
        type: "button",
        class: `seat-${seat}`,
        tabindex: -1,
        title: path.join("-"),
        "aria-label": `${number}. ${letter(seat)} ${move}${hops ? `, ${counted(hops, "hop")}` : ""}`,
        "data-key": `ply-${index + 1}`,
        click: () => this.#goTo(index + 1),
      };
      row.append(html("button", attributes, move, hops && html("small", {}, `×${hops}`)));
      if (comments[index + 1]) row = null;
      rows.push(...comment(index + 1));
    });
    return rows;
  }
}

function showTags({ tags, levels }) {
  const shownElsewhere = levels.map((_, seat) => letter(seat));
  const entries = Object.entries(tags).filter(([name]) => !shownElsewhere.includes(name));
  byId("about").hidden = entries.every(([name]) => name === "Date");
  byId("tags").replaceChildren(...entries.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
}
