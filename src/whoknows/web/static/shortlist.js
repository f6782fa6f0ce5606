// The shortlist lives in this browser's storage, as pairs of a person's id and a note. It holds no names.

import { raise } from "./actions.js";

const key = () => document.querySelector("meta[name=shortlist-key]").content;

function load() {
  try {
    return new Map(JSON.parse(localStorage.getItem(key())));
  } catch {
    return new Map();
  }
}

function change(edit) {
  const notes = load();
  edit(notes);
  localStorage.setItem(key(), JSON.stringify([...notes]));
}

export function showShortlist() {
  paintStars();
  raise("resolve", { ids: [...load().keys()] });
}

export function toggle(person) {
  if (load().get(person) && !confirm("Remove this person from the shortlist, with your note?")) return;
  change((notes) => notes.delete(person) || notes.set(person, ""));
  showShortlist();
}

export function paintStars() {
  const notes = load();
  for (const star of document.querySelectorAll("[data-star]")) star.ariaPressed = notes.has(star.dataset.star);
  document.body.style.setProperty("--shortlisted", notes.size ? `"${notes.size}"` : "none");
}

/** Removes the people who the server says have left the index, with their notes. */
export function dropGone(view) {
  const gone = JSON.parse(view.querySelector("[data-gone]")?.dataset.gone ?? "[]");
  if (gone.length) change((notes) => gone.forEach((person) => notes.delete(person)));
}

export function fillNotes() {
  const notes = load();
  for (const box of document.querySelectorAll("[data-note]")) box.value = notes.get(box.dataset.note) ?? "";
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.note) change((notes) => notes.set(target.dataset.note, target.value));
});

// Another tab has changed the shortlist.
window.addEventListener("storage", (event) => {
  if (event.key !== key()) return;
  fillNotes();
  showShortlist();
});
