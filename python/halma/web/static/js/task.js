/** Background work that is abandoned as soon as it is no longer wanted. */
export class Task {
  #subject = null;
  #controller = null;
  #report;

  constructor(report) {
    this.#report = report;
  }

  /** Runs `work(signal)`, unless it has already been begun for this subject. A false subject only stops it. */
  keep(subject, work) {
    const key = subject ? JSON.stringify(subject) : null;
    if (key === this.#subject) return;
    this.#controller?.abort();
    this.#subject = key;
    if (!key) return;
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    work(signal).catch((error) => {
      if (signal.aborted) return;
      this.#subject = null;
      this.#report(error);
    });
  }
}
