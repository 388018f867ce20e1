// What the browser keeps between visits. Each record carries a version, and one of another version is not read.

import { notify } from "./notice.js";

const VERSION = 1;

export const storageKey = (name) => `odd-solver.${name}`;

/** The text of a record as it is stored, or null. */
export function storedText(name) {
  try {
    return localStorage.getItem(storageKey(name));
  } catch {
    return null;
  }
}

/** The value of a record, or null if there is none that this release can read. */
export function recall(name) {
  try {
    const record = JSON.parse(storedText(name));
    return record.version === VERSION ? record.value : null;
  } catch {
    return null;
  }
}

/** Stores a value, or with null forgets it. */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(storageKey(name));
    else localStorage.setItem(storageKey(name), JSON.stringify({ version: VERSION, value }));
  } catch {
    notify(`This browser would not store your ${name}, so it lasts only until you leave the page.`);
  }
}
