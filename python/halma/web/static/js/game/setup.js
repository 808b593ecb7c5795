import { ask, info } from "../api.js";
import { onSubmit, openDialog, showError } from "../dialog.js";
import { byId, choices, html, onClicks, refill } from "../dom.js";
import { Refusal } from "../refusal.js";
import { chip, LEVELS, seatMenu } from "../seats.js";
import { letter, moveCount, t, translated } from "../words.js";
import { rulesCard } from "./card.js";
import { withHeadStart } from "./head-start.js";
import { isFlippedFor, isPreset, MAIN_GAMES, thumbnail } from "./presets.js";
import { isByLink, newGame } from "./state.js";

const SECONDS = [0.2, 0.5, 1, 2, 5, 10, 30];
const CLOCKS = ["60+1", "180+2", "300+3", "600+5", "900+10", "1800+20"];
const HEAD_STARTS = [1, 2, 3, 4, 6, 8, 12];
const FRIEND = -1; // in place of a level
const SEATING = [
  LEVELS[0],
  [FRIEND, t("Friend, by links")],
  [1, t("Level 1 (gentle)")],
  ...LEVELS.slice(2, -1),
  [info.levels, t("Level {level} (strongest)", { level: info.levels })],
];
const FOR_SEVERAL = /-(\dp|teams)$/; // such presets are reached through the controls
// Each option's values when it is ticked, and when it is not.
const SWITCHES = { win: ["filled", "all"], teams: [true, false], vacate: [40, 0], play_on: [true, false] };

const joined = (...parts) => parts.filter(Boolean).join(",");

const orNull = (error) => {
  if (error instanceof Refusal) return null;
  throw error;
};

async function showThumbnail(frame, variant) {
  if (frame.dataset.variant === variant) return;
  frame.dataset.variant = variant;
  try {
    const drawn = await thumbnail(variant);
    if (frame.dataset.variant === variant) frame.replaceChildren(drawn);
  } catch (error) {
    delete frame.dataset.variant;
    showError(byId("setup"), error);
  }
}

/** The variant, with a seat drawn to move first. */
export function withRandomFirst(variant, players) {
  const others = variant.split(",").filter((option) => !option.startsWith("first="));
  return joined(...others, `first=${letter(Math.floor(Math.random() * players))}`);
}

/** The dialog for a new game. It knows no rules: it offers a choice if the back end takes the variant that results. */
export class Setup {
  #levels = [];
  #choice = {}; // the `game`, and the number of `players` and the SWITCHES where they are not the game's own
  #ready = Promise.resolve();

  /** `start` gets the new game. */
  constructor(editor, start) {
    const choose = (fields) => {
      const { game, win, vacate, play_on } = this.#choice;
      const kept = fields.players ? { game, win, vacate, ...(fields.players > 2 && { play_on }) } : this.#choice;
      this.#choice = fields.game ? fields : { ...kept, ...fields };
      this.#refresh();
    };
    byId("setup-games").addEventListener("change", ({ target }) => {
      byId("setup-options").value = byId("setup-fen").value = "";
      choose({ game: target.value });
    });
    byId("setup-players").addEventListener("change", ({ target }) => choose({ players: Number(target.value) }));
    for (const [name, [on, off]] of Object.entries(SWITCHES)) {
      byId(`setup-${name}`).addEventListener("change", ({ target }) => choose({ [name]: target.checked ? on : off }));
    }
    byId("setup-options").addEventListener("input", () => choose({}));
    onClicks({ "setup-edit": () => this.#edit(editor).catch((error) => showError(byId("setup"), error)) });
    onSubmit(byId("setup"), async () => start(await this.#chosen()));
  }

  open(state) {
    const { variant, levels, seconds, control, byLot, own } = state;
    const [preset, ...options] = variant.split(",");
    const game = preset.replace(FOR_SEVERAL, "");
    this.#choice = { game, players: levels.length, ...(preset.endsWith("-teams") && { teams: true }) };
    const typed = options.filter((option) => {
      const [name, text] = option.split("=");
      const value = SWITCHES[name]?.find((one) => String(one) === text);
      if (value != null && name !== "win") this.#choice[name] = value; // `win` starts at its default each time
      return value == null && name !== "players" && !(byLot && name === "first");
    });
    byId("setup-options").value = typed.join(",");
    byId("setup-fen").value = "";
    byId("setup-more").open = typed.length > 0;
    byId("setup-lot").checked = byLot;
    const times = SECONDS.map((time) => [time, t("{time} s", { time })]);
    byId("setup-seconds").replaceChildren(...choices(times, seconds));
    const clocks = CLOCKS.map((text) => [text, `${Number.parseInt(text, 10) / 60} + ${text.split("+")[1]}`]);
    const running = control ? `${control.base}+${control.increment}` : "";
    byId("setup-clock").replaceChildren(...choices([["", t("None")], ...clocks], running));
    const starts = HEAD_STARTS.map((moves) => [moves, moveCount(moves)]);
    byId("setup-head-start").replaceChildren(...choices([["", t("None")], ...starts]));
    byId("setup-ahead").replaceChildren();
    this.#levels = levels.map((level, seat) => level || (isByLink(state) && seat !== own ? FRIEND : 0));
    this.#showGames();
    this.#refresh();
    openDialog(byId("setup"));
    byId("setup-games").querySelector(":checked")?.focus();
  }

  #showGames() {
    const gallery = byId("setup-games");
    const games = info.variants.filter(({ name }) => !FOR_SEVERAL.test(name));
    const rank = ({ name }) => (MAIN_GAMES.includes(name) ? -1 : Number(name.startsWith("winther")));
    if (!gallery.querySelector("label")) {
      for (const { name, title } of games.sort((one, other) => rank(one) - rank(other))) {
        const frame = html("span", { "aria-hidden": "true" });
        gallery.append(
          html("label", {}, html("input", { type: "radio", name: "game", value: name }), frame, translated(title)),
        );
      }
    }
    byId("setup").querySelector("form").elements.game.value = this.#choice.game;
  }

  /** A preset is preferred to options that mean the same, since it may also have another army. */
  async #rules({ game, players, ...switches }) {
    const listed = (name) => isPreset(name) && name;
    const preset =
      (switches.teams && players === 4 && listed(`${game}-teams`)) || listed(`${game}-${players}p`) || game;
    const { options } = await ask("rules", { variant: preset });
    const wanted = Object.entries({ players, ...switches }).filter(([name, to]) => to != null && to !== options[name]);
    const typed = byId("setup-options").value.trim();
    const named = await ask("rules", { variant: joined(preset, ...wanted.map((pair) => pair.join("=")), typed) });
    return switches.win || named.for_match === named.variant ? named : ask("rules", { variant: named.for_match });
  }

  #refresh() {
    const choice = this.#choice;
    const show = async () => {
      const tried = (changed) => this.#rules(changed).catch(orNull);
      const [rules, counts, switches] = await Promise.all([
        this.#rules(choice),
        Promise.all([1, 2, 3, 4, 5, 6].map((players) => tried({ game: choice.game, players }))),
        Promise.all(Object.entries(SWITCHES).map(([name, [on]]) => tried({ ...choice, [name]: on }))),
      ]);
      if (choice !== this.#choice) return;
      showError(byId("setup"), null);
      const allowed = new Set(counts.flatMap((one) => one?.players ?? []));
      byId("setup-players").replaceChildren(
        ...choices(
          [...allowed].map((count) => [count, count]),
          rules.players,
        ),
      );
      Object.keys(SWITCHES).forEach((name, index) => {
        const matters = name !== "play_on" || rules.players > 2;
        const checked = rules.options[name] !== SWITCHES[name][1];
        Object.assign(byId(`setup-${name}`), { checked, disabled: !checked && !(switches[index] && matters) });
      });
      byId("setup-rules").replaceChildren(...rulesCard(rules));
      this.#showSeats(rules.players);
      for (const { value, nextSibling } of byId("setup-games").querySelectorAll("input"))
        showThumbnail(nextSibling, value === choice.game ? rules.variant : value);
    };
    this.#ready = show().catch((error) => choice === this.#choice && showError(byId("setup"), error));
  }

  #showSeats(players) {
    while (this.#levels.length < players) this.#levels.push(this.#levels.findLast(Boolean) ?? 0);
    const row = (level, seat) => {
      const pick = (picked) => this.#levels.splice(seat, 1, picked);
      return html("li", {}, chip(seat), seatMenu(seat, SEATING, level, pick));
    };
    refill(byId("setup-seats"), this.#levels.slice(0, players).map(row));
    const [menu, seats] = [byId("setup-ahead"), this.#levels.slice(0, players).map((_, seat) => [seat, letter(seat)])];
    menu.replaceChildren(...choices(seats, Number(menu.value || this.#levels.indexOf(0))));
  }

  async #edit(editor) {
    const rules = await this.#rules(this.#choice);
    const position = await ask("position", { variant: rules.variant, fen: byId("setup-fen").value.trim() || null });
    editor.open({ rules, position, layout: await ask("board", { variant: rules.variant }) }, (fen) => {
      byId("setup-fen").value = fen;
    });
  }

  async #chosen() {
    await this.#ready;
    const rules = await this.#rules(this.#choice);
    const seating = this.#levels.slice(0, rules.players);
    const [levels, person] = [seating.map((level) => Math.max(0, level)), seating.indexOf(0)];
    const own = seating.includes(FRIEND) && person >= 0 ? person : null;
    const typed = byId("setup-fen").value.trim() || null;
    const byLot = byId("setup-lot").checked && !typed; // a position says whose turn it is
    const variant = byLot ? withRandomFirst(rules.variant, rules.players) : rules.variant;
    const [seconds, moves, ahead] = ["seconds", "head-start", "ahead"].map((id) => Number(byId(`setup-${id}`).value));
    const fen = moves ? await withHeadStart(variant, typed, ahead, moves) : typed;
    const [base, increment] = byId("setup-clock").value.split("+").map(Number);
    const control = base ? { base, increment } : null;
    const flipped = person >= 0 && (await isFlippedFor(variant, person));
    const game = newGame({ variant, fen, levels, own, flipped, byLot: byLot && !fen, seconds, control });
    if (moves) game.tags.HeadStart = `${letter(ahead)} ${moves}`;
    return game;
  }
}
