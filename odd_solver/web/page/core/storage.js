// Records in `localStorage`. Each carries a version, and a record of another version is ignored.

import { notify } from "./notice.js";

const VERSION = 1;

export const toStorageKey = (name) => `odd-solver.${name}`;

/** Returns the raw text of a record, or null if there is none. */
export function readStoredText(name) {
  try {
    return localStorage.getItem(toStorageKey(name));
  } catch {
    return null;
  }
}

/** Returns the value of a record, or null if there is none that this release can read. */
export function loadRecord(name) {
  try {
    const record = JSON.parse(readStoredText(name));
    return record.version === VERSION ? record.value : null;
  } catch {
    return null;
  }
}

/** Stores a value under a name. Null deletes the record. */
export function storeRecord(name, value) {
  try {
    if (value === null) localStorage.removeItem(toStorageKey(name));
    else localStorage.setItem(toStorageKey(name), JSON.stringify({ version: VERSION, value }));
  } catch {
    notify(`This browser would not store your ${name}, so it lasts only until you leave the page.`);
  }
}
