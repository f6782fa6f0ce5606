// Raises the Gradio events that the views declare in ui/events.py. An action may be raised from anywhere on the page.

const triggers = new Map();

export function register(actions, trigger) {
  for (const action of actions) triggers.set(action, trigger);
}

export function raise(action, data = {}) {
  triggers.get(action)?.(action, data);
}

/** Raises a button's or a form's action, with its data attributes and its fields. */
export function relay(element) {
  if (element.ariaBusy) return;
  // An edit can take seconds in a large index. Until then it shows as busy, and cannot be sent twice.
  if ("slow" in element.dataset) element.ariaBusy = true;
  const data = { ...element.dataset };
  for (const field of element.querySelectorAll("input[name]")) {
    if (field.type !== "checkbox") data[field.name] = field.value;
    else data[field.name] = [...(data[field.name] ?? []), ...(field.checked ? [field.value] : [])];
  }
  document.querySelector(".notice")?.setAttribute("hidden", "");
  raise(data.action, data);
}

export function finishWaiting() {
  for (const element of document.querySelectorAll("[data-slow]")) element.ariaBusy = null;
}
