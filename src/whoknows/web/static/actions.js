// Raises the Gradio events that the views declare in ui/events.py. An action may be raised from anywhere on the page.

import { visit } from "./visit.js";

const triggers = new Map();

export function register(actions, trigger) {
  for (const action of actions) triggers.set(action, trigger);
}

export function isRegistered(action) {
  return triggers.has(action);
}

export function raise(action, data = {}) {
  triggers.get(action)?.(action, { ...data, visit: visit() });
}

/** A button's or a form's data attributes, with the fields of its form. */
export function dataOf(element, form) {
  const data = { ...element.dataset };
  for (const field of form?.querySelectorAll("[name]") ?? []) {
    if (field.type !== "checkbox") data[field.name] = field.value;
    else data[field.name] = [...(data[field.name] ?? []), ...(field.checked ? [field.value] : [])];
  }
  return data;
}

/** Raises what the user asked for. Until the outcome comes, its control shows as busy and cannot send it again. */
export function relay(element, data) {
  if (element.ariaBusy) return;
  element.ariaBusy = true;
  document.querySelector(".notice").hidden = true;
  raise(data.action, { ...data, awaited: true });
}

export function finishWaiting() {
  for (const element of document.querySelectorAll(":is(form, button)[aria-busy]")) element.ariaBusy = null;
}
