// The cards that can be chosen: those of the box, and the user's own.

import { query } from "./api.js";
import { redraw } from "./dom.js";
import { readFile } from "./files.js";
import { recall, remember } from "./storage.js";

let own = recall("cards");

/** The user's card file as `{ name, data }`, or null. */
export const ownCards = () => own;

export const catalogQuery = (cards = own?.data) => query("cards", "cards", { cards });

/** Takes a card file into use, or with null puts the present one away. */
export async function useCardFile(file) {
  own = file && { name: file.name, data: await readFile(file, "cards") };
  remember("cards", own);
  redraw();
}

export const entryOf = (entries, id) => entries.find((entry) => entry.id === id);

export const choicesOf = (entries) => entries.map((entry) => [entry.id, entry.name]);

/** The heroes whose cards have this side, `solo` or `duo`. */
export const heroesWith = (catalog, side) => catalog.heroes.filter((hero) => hero.data[side]);
