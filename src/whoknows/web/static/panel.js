// Moves the focus into the side panel as it opens, and back as it closes.

let opener = null;

export function noteOpener(button) {
  if (!button.closest(".panel")) opener = button;
}

export function drawn(view) {
  const body = view.querySelector(".panel-body");
  if (!body) {
    opener?.focus({ preventScroll: true });
    return;
  }
  // Gradio reuses elements, so what was typed for one person would otherwise be offered for the next.
  for (const form of view.querySelectorAll("form")) form.reset();
  view.querySelector("#panel-title").focus({ preventScroll: true });
  body.scrollTop = 0;
  const quote = body.querySelector(".cited");
  if (quote) body.scrollTop = quote.getBoundingClientRect().top - body.getBoundingClientRect().top - body.clientHeight / 3;
  // The page beside the panel has just become narrower, and its text has moved.
  opener?.scrollIntoView({ block: "nearest" });
}
