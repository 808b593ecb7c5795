// Starts the page. The rest waits for the back end, so it is loaded in a way that can report a failure.

import { notify } from "./notice.js";
import { t, translatePage } from "./words.js";

/**
 * The first half of a double click may move things, and the second must not then press whatever has come to lie there.
 * A button with `data-once` does not take it either.
 */
function guardDoubleClicks() {
  let first;
  const guard = (event) => {
    const button = event.target.closest("button");
    const name = button?.dataset.key ?? button;
    if (event.detail < 2) first = name;
    else if (button && (name !== first || "once" in button.dataset)) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", guard, { capture: true });
}

function fail(error) {
  notify(error.message, { label: t("Reload"), accept: () => location.reload(), lasting: true });
}

translatePage();
guardDoubleClicks();
import("./app.js").then(({ start }) => start(fail)).catch(fail);
