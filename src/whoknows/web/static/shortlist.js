// Stars and notes. A note stays in the browser's storage until the server says that it has it, so a cut loses none.

import { raise } from "./actions.js";
import { toast } from "./overlays.js";
import { panelOpener } from "./panel.js";
import { keyOf, load, store } from "./storage.js";
import { chooseShortlist } from "./visit.js";

const PAUSE_MS = 400;
const shown = () => document.querySelector(".shortlists")?.dataset;
const unsaved = () => load("unsaved-notes", []);
const isNote = (list, person) => (note) => note[0] === list && note[1] === person;
const ownerOf = new WeakMap();
// Whether there is a note, by the id of each person on the list.
let starred = {};
let saving;

export function showShortlist(id) {
  if (id) chooseShortlist(id);
  saveNotes();
  // Earlier releases kept one shortlist in the browser, as pairs of an id and a note.
  raise("show_list", { earlier: load("shortlist", null) });
}

export function toggle(star) {
  const [person, wanted] = [star.dataset.star, star.ariaPressed !== "true"];
  const hasNote = starred[person] || document.querySelector(`[data-note="${CSS.escape(person)}"]`)?.value;
  if (!wanted && hasNote && !confirm("Remove this person from the shortlist, with your note?")) return;
  // A star on a card belongs to the answer that the card was opened from.
  const turn = (star.closest(".panel") ? panelOpener() : star)?.closest(".turn")?.dataset.turnId ?? "";
  raise("star", { person, wanted, turn });
}

export function setStars(people) {
  starred = people;
}

export function paintStars() {
  const count = Object.keys(starred).length;
  for (const star of document.querySelectorAll("[data-star]")) star.ariaPressed = star.dataset.star in starred;
  document.body.style.setProperty("--shortlisted", count ? `"${count}"` : "none");
}

/** Gradio reuses elements, so a box may now belong to someone else. One that is being typed in is left alone. */
export function drawn(view) {
  for (const box of view.querySelectorAll("[data-note]")) {
    const [list, person] = [shown().shows, box.dataset.note];
    const isSame = ownerOf.get(box) === `${list} ${person}`;
    if (!isSame) box.closest("li").querySelector("[type=checkbox]").checked = false;
    if (!isSame || box !== document.activeElement) box.value = unsaved().find(isNote(list, person))?.[2] ?? box.defaultValue;
    ownerOf.set(box, `${list} ${person}`);
  }
}

/** What the server has taken, and which list it has opened. */
export function acknowledge({ notes = [], earlier, shortlist, said }) {
  const saved = new Set(notes.map(String));
  const left = unsaved().filter((note) => !saved.has(String(note)));
  store("unsaved-notes", left.length ? left : null);
  if (earlier) store("shortlist", null);
  if (shortlist) chooseShortlist(shortlist);
  if (said) toast(said);
}

function saveNotes() {
  if (unsaved().length) raise("annotate", { notes: unsaved() });
}

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.note) return;
  const [list, person] = [shown().shows, target.dataset.note];
  store("unsaved-notes", [...unsaved().filter((note) => !isNote(list, person)(note)), [list, person, target.value]]);
  clearTimeout(saving);
  saving = setTimeout(saveNotes, PAUSE_MS);
});

// Another window has changed the notebook that this browser keeps.
window.addEventListener("storage", ({ key }) => key === keyOf("notebook") && showShortlist());
