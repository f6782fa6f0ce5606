// Moves the focus into the side panel as it opens, and back as it closes.

import { canGoBack, closePanel, noteCard, notePanel } from "./navigation.js";

const OPENING = new Set(["source", "card", "compare", "facts"]);
let opener = null;
let wasOpen = false;

export const panelOpener = () => opener;

export function noteAction(button, data) {
  if (!OPENING.has(data.action)) return;
  const isNested = Boolean(button.closest(".panel"));
  if (!isNested) opener = button;
  notePanel(data, isNested);
}

export function drawn(view) {
  const panel = view.querySelector(".panel");
  if (panel) opened(panel);
  else if (wasOpen) closed();
  wasOpen = Boolean(panel);
}

function opened(panel) {
  if (panel.dataset.card) noteCard(panel.dataset.card);
  // Gradio reuses elements, so what was typed for one person would otherwise be offered for the next.
  for (const form of panel.querySelectorAll("form")) form.reset();
  panel.querySelector("header [data-back]").hidden = !canGoBack();
  panel.querySelector("#panel-title").focus({ preventScroll: true });
  const body = panel.querySelector(".panel-body");
  const picture = body.querySelector("img");
  if (picture) picture.decode().then(() => showQuote(body), () => {});
  showQuote(body);
  // The page beside the panel has just become narrower, and its text has moved.
  if (!wasOpen) opener?.scrollIntoView({ block: "nearest" });
}

function showQuote(body) {
  body.scrollTo(0, 0);
  const quote = body.querySelector(".cited")?.getBoundingClientRect();
  const frame = body.getBoundingClientRect();
  if (quote) body.scrollTo(quote.left - frame.left - 24, quote.top - frame.top - frame.height / 3);
}

function closed() {
  // The server closes the panel when what it shows has been erased.
  if (history.state?.depth) closePanel();
  if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
}
