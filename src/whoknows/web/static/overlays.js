// The dialog that holds a form, and the two kinds of message.

import { finishWaiting } from "./actions.js";

const dialog = () => document.querySelector("#overlays dialog");
let toastTimer;

/** `html` comes from the `dialog` macro, which has escaped every value in it. */
export function openDialog(html) {
  dialog().innerHTML = html;
  dialog().onclose = () => dialog().open || dialog().replaceChildren();
  dialog().showModal();
  const field = dialog().querySelector("input:not([type]):focus");
  field?.select();
  if (field?.matches("[data-completes]")) complete(field);
}

export function closeDialog() {
  dialog().close();
}

/** The server's word on an action: an `error`, or that one which was `awaited` is done. */
export function showOutcome({ error, awaited }) {
  finishWaiting();
  if (!error) closeDialog();
  else if (awaited && dialog().open) dialog().querySelector("[role=alert]").textContent = error;
  else warn(error);
}

export function warn(message) {
  const notice = document.querySelector(".notice");
  notice.firstChild.textContent = message;
  notice.hidden = false;
}

export function toast(message) {
  const line = document.querySelector(".toast");
  line.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => line.replaceChildren(), 2500);
}

export async function copy(button) {
  const field = button.form.querySelector("textarea");
  field.select();
  // Over plain HTTP a browser offers no clipboard. The text is then selected, for the user to copy.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(field.value);
  button.textContent = "Copied";
}

/** Offers conditions from the index for what has been typed. */
export async function complete(field) {
  const typed = field.value;
  const response = await fetch(`/completions?${new URLSearchParams({ typed: typed.slice(0, 200) })}`).catch(() => null);
  const conditions = response?.ok ? await response.json() : [];
  if (field.value !== typed || !field.isConnected) return;
  const chips = conditions.map(({ label, query }) => {
    const chip = Object.assign(document.createElement("button"), { type: "button", className: "chip", textContent: label });
    chip.onclick = () => {
      field.value = query;
      field.form.requestSubmit();
    };
    return chip;
  });
  field.form.querySelector(".completions").replaceChildren(...chips);
}
