import { byId, html } from "../dom.js";
import { chip } from "../seats.js";

const TICK = 100;
const LOW = 10; // seconds

export function face(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  if (seconds < LOW) return `0:0${(Math.floor(10 * seconds) / 10).toFixed(1)}`;
  return `${Math.floor(seconds / 60)}:${two(seconds % 60)}`;
}

/** Counts down from the seconds that the state has `left`, and calls `flag(seat)` at zero. */
export class Clocks {
  #left = null;
  #running = null;
  #since = 0;
  #timer;
  #flag;

  constructor(flag) {
    this.#flag = flag;
  }

  /** By seat, at this moment. */
  get left() {
    const used = (performance.now() - this.#since) / 1000;
    return this.#left?.map((seconds, seat) => (seat === this.#running ? Math.max(0, seconds - used) : seconds)) ?? null;
  }

  /** `running` is a seat, or null. */
  set(left, running) {
    const isAsBefore = left === this.#left && running === this.#running;
    if (isAsBefore && left) return;
    [this.#left, this.#running, this.#since] = [left, left && running, performance.now()];
    const clock = (_, seat) => html("li", { class: seat === running && "running" }, chip(seat), html("time"));
    byId("clocks").replaceChildren(...(left ?? []).map(clock));
    clearInterval(this.#timer);
    if (this.#running !== null) this.#timer = setInterval(() => this.#tick(), TICK);
    this.#draw();
  }

  #tick() {
    this.#draw();
    if (this.left[this.#running] > 0) return;
    clearInterval(this.#timer);
    this.#flag(this.#running);
  }

  #draw() {
    for (const [seat, seconds] of (this.left ?? []).entries()) {
      const time = byId("clocks").children[seat].lastChild;
      time.textContent = face(seconds);
      time.classList.toggle("low", seconds < LOW);
    }
  }
}
