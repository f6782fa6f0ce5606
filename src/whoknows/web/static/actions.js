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
  const data = { ...element.dataset };
  for (const field of element.querySelectorAll("input[name]")) {
    if (field.type !== "checkbox") data[field.name] = field.value;
    else data[field.name] = [...(data[field.name] ?? []), ...(field.checked ? [field.value] : [])];
  }
  document.querySelector(".notice")?.setAttribute("hidden", "");
  raise(data.action, data);
}
