// What Python calls in the browser, and the clicks that belong to no single view.

import { dataOf, isRegistered, raise, register, relay } from "./actions.js";
import * as chat from "./chat.js";
import * as navigation from "./navigation.js";
import * as overlays from "./overlays.js";
import * as panel from "./panel.js";
import * as shortlist from "./shortlist.js";
import "./uploads.js";
import { keepNotebook, visit } from "./visit.js";

export { answered } from "./chat.js";

const onMessage = (handle) => (view) => {
  const message = view.querySelector("[data-message]");
  if (!message) return;
  handle(JSON.parse(message.dataset.message));
  // It may hold a note, which must not outlast an erasure.
  delete message.dataset.message;
};
const afterDrawing = {
  transcript: chat.drawn,
  panel: panel.drawn,
  shortlist: shortlist.drawn,
  stars: onMessage(shortlist.setStars),
  outcome: onMessage(overlays.showOutcome),
  receipt: onMessage(shortlist.acknowledge),
  kept: onMessage(keepNotebook),
};
let hasStarted = false;
let typing;

/** Called by each view as Gradio mounts it. */
export function attach(name, actions, element, trigger, watch) {
  register(actions, trigger);
  const finish = () => {
    afterDrawing[name]?.(element);
    shortlist.paintStars();
  };
  watch("value", () => setTimeout(finish));
  setTimeout(finish);
}

/** Called with the first heartbeat, and whenever the index or the notebook has changed. */
export function refresh() {
  if (!["answer", "card", "show_list"].every(isRegistered)) return void setTimeout(refresh, 50);
  if (hasStarted) {
    raise("show_conversation");
  } else {
    hasStarted = true;
    navigation.restore();
    chat.resume();
  }
  shortlist.showShortlist();
}

/** A heartbeat was refused. If the login has ended, a reload leads to the login page. */
export async function checkLogin() {
  const response = await fetch("/ui/icon.svg").catch(() => null);
  if (response?.status === 401) location.reload();
}

const onClick = {
  tab: navigation.openTab,
  tabId: navigation.openTab,
  ask: chat.ask,
  conversation: (id) => {
    navigation.openConversation(id);
    chat.focusBox();
  },
  back: () => history.back(),
  close: navigation.closePanel,
  dialog: overlays.openDialog,
  cancel: overlays.closeDialog,
  copy: (_, button) => overlays.copy(button),
  hide: (_, button) => (button.parentElement.hidden = true),
  reveal: (id) => document.getElementById(id).scrollIntoView(),
  toTop: (_, button) => button.closest("[role=tabpanel]").scrollTo(0, 0),
  shortlist: shortlist.showShortlist,
  star: (_, button) => shortlist.toggle(button),
};

function act(element, form) {
  const data = dataOf(element, form);
  if (!element.ariaBusy) panel.noteAction(element, data);
  relay(element, data);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  for (const [key, value] of Object.entries(button?.dataset ?? {})) onClick[key]?.(value, button);
  if (button?.dataset.action && button.type === "button") act(button);
});

document.addEventListener("submit", (event) => {
  const source = [event.submitter, event.target].find((each) => each?.dataset.action);
  if (!source) return;
  event.preventDefault();
  act(source, event.target);
});

// A download is a plain form, which needs the visit as much as an event does.
document.addEventListener("formdata", ({ formData }) => formData.set("visit", JSON.stringify(visit())), true);

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-completes]")) overlays.complete(target);
  if (!target.matches("[data-live] input")) return;
  clearTimeout(typing);
  typing = setTimeout(() => raise(target.form.dataset.action, dataOf(target.form, target.form)), 200);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && document.querySelector(".panel") && !document.querySelector("dialog[open]")) navigation.closePanel();
});
