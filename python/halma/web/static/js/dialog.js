import { capitalised, translated } from "./words.js";

export function showError(dialog, error) {
  dialog.querySelector(".error").textContent = error ? capitalised(translated(error.message)) : "";
}

/** Closes the dialog once `action` succeeds, unless it returns false. An error shows in the dialog, which stays. */
export function onSubmit(dialog, action) {
  let isBusy = false; // a double click must not open a game twice
  dialog.querySelector("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    showError(dialog, null);
    try {
      if ((await action(event.submitter?.value)) !== false) dialog.close();
    } catch (error) {
      showError(dialog, error);
      dialog.querySelector(".error").scrollIntoView({ block: "center" });
    }
    isBusy = false;
  });
}

export function openDialog(dialog) {
  showError(dialog, null);
  dialog.showModal();
}
