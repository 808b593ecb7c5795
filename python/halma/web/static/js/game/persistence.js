// A browser may clear a site's storage, unless it has agreed to keep it.

let hasAsked = false;

async function show(answer) {
  document.documentElement.toggleAttribute("data-clearable", !(await answer?.catch(() => false)));
}

/** Without asking, which in some browsers opens a prompt. */
export const showPersistence = () => show(navigator.storage?.persisted?.());

export function askToPersist() {
  if (!hasAsked) show(navigator.storage?.persist?.());
  hasAsked = true;
}
