import { capitalised } from "./words.js";

export function showError(dialog, error) {
  dialog.querySelector(".error").textContent = error ? capitalised(error.message) : "";
}

/** Closes the dialog once `action` succeeds, unless it returns false. An error shows in the dialog, which stays. */
export function onSubmit(dialog, action) {
  dialog.querySelector("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    showError(dialog, null);
    try {
      if ((await action(event.submitter?.value)) !== false) dialog.close();
    } catch (error) {
      showError(dialog, error);
      dialog.querySelector(".error").scrollIntoView({ block: "center" });
    }
  });
}

export function openDialog(dialog) {
  showError(dialog, null);
  dialog.showModal();
}
