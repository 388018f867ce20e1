// Records in `localStorage`. Each carries a version, and one that this release does not know is ignored.

import { notify } from "./notice.js";

// For each record whose format has changed, the functions that turn version 1 into 2, 2 into 3, and so on.
const MIGRATIONS = {
  game: [({ save, seed, real }) => ({ save: { ...save, seed: real ? null : seed }, draft: {} })],
};

const getVersion = (name) => 1 + (MIGRATIONS[name]?.length ?? 0);

export const toStorageKey = (name) => `odd-solver.${name}`;

/** Returns the raw text of a record, or null if there is none. */
export function readStoredText(name) {
  try {
    return localStorage.getItem(toStorageKey(name));
  } catch {
    return null;
  }
}

/** Returns the value of a record in today's format, or null if there is none that this release can read. */
export function loadRecord(name) {
  try {
    const { version, value } = JSON.parse(readStoredText(name));
    if (!Number.isInteger(version) || version < 1 || version > getVersion(name)) return null;
    return (MIGRATIONS[name] ?? []).slice(version - 1).reduce((old, migrate) => migrate(old), value);
  } catch {
    return null;
  }
}

/** Stores a value under a name. Null deletes the record. A record that could not be read is kept under another name. */
export function storeRecord(name, value) {
  const key = toStorageKey(name);
  try {
    const old = readStoredText(name);
    if (old !== null && loadRecord(name) === null) localStorage.setItem(`${key}.unread`, old);
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify({ version: getVersion(name), value }));
  } catch {
    notify(`This browser would not store your ${name}, so it lasts only until you leave the page.`);
  }
}

/** Calls back when another window changes a record. Without that, the next move here would overwrite its moves. */
export function watchRecord(name, reload) {
  addEventListener("storage", ({ key }) => key === toStorageKey(name) && reload());
}
