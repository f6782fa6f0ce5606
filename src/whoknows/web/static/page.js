// What Python calls in the browser, and the clicks that belong to no single view.

import { finishWaiting, raise, register, relay } from "./actions.js";
import * as chat from "./chat.js";
import * as panel from "./panel.js";
import * as shortlist from "./shortlist.js";
import "./uploads.js";

export { answered, submit } from "./chat.js";
export { showShortlist } from "./shortlist.js";

const afterDrawing = {
  transcript: chat.drawn,
  panel: panel.drawn,
  shortlist: shortlist.fillNotes,
  storage: shortlist.dropGone,
};

/** Called by each view as Gradio mounts it. */
export function attach(name, actions, element, trigger, watch) {
  register(actions, trigger);
  const finish = () => {
    if (["panel", "progress", "notice"].includes(name)) finishWaiting();
    afterDrawing[name]?.(element);
    shortlist.paintStars();
  };
  watch("value", () => setTimeout(finish));
  setTimeout(finish);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { action, ask, hide, reveal, star, tab } = button.dataset;
  if (tab) document.querySelector(`[data-tab-id=${tab}]`).click();
  if (ask) chat.ask(ask);
  if (reveal) document.getElementById(reveal).scrollIntoView();
  if (star) shortlist.toggle(star);
  if (hide !== undefined) button.parentElement.hidden = true;
  if (action === "turn" || action === "narrow") document.querySelector("#people-tab").scrollTo(0, 0);
  if (action) {
    panel.noteOpener(button);
    relay(button);
  }
});

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.action) return;
  event.preventDefault();
  relay(event.target);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && document.querySelector(".panel")) raise("dismiss");
});
