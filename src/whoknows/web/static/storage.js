// What the browser keeps. Each folder has its own entries, though all may be served on the same port.

export const keyOf = (name) => `whoknows-${name}-${document.querySelector("meta[name=folder-key]").content}`;

export function load(name, otherwise, storage = localStorage) {
  try {
    return JSON.parse(storage.getItem(keyOf(name))) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function store(name, value, storage = localStorage) {
  if (value === null) storage.removeItem(keyOf(name));
  else storage.setItem(keyOf(name), JSON.stringify(value));
}

export function newId(bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
