// What the page says of itself with each request: `Visit` in notebooks.py.

import { load, newId, store } from "./storage.js";

export function visit() {
  if (!load("visitor")) store("visitor", newId(16));
  const kept = load("notebook");
  return {
    visitor: load("visitor"),
    conversation: new URLSearchParams(location.hash.slice(1)).get("c"),
    shortlist: load("list", null, sessionStorage) ?? load("list", ""),
    kept: kept ? JSON.stringify(kept) : "",
  };
}

/** Each window keeps to its own shortlist. A new one opens on the last that was chosen. */
export function chooseShortlist(id) {
  for (const storage of [sessionStorage, localStorage]) store("list", id, storage);
}

/** Stores the notebook of a visitor to a read-only server. Replies may come out of order. */
export function keepNotebook(text) {
  const notebook = JSON.parse(text);
  if (notebook.revision > (load("notebook")?.revision ?? 0)) store("notebook", notebook);
}
