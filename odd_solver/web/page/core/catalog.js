// The cards that the user can choose from: the built-in ones, and those of her card file.

import { query } from "./api.js";
import { redraw } from "./dom.js";
import { readFile } from "./files.js";
import { loadRecord, storeRecord } from "./storage.js";

let cardFile = loadRecord("cards");

/** Returns the user's card file as `{ name, data }`, or null if she has loaded none. */
export const getCardFile = () => cardFile;

export const queryCatalog = (cards = cardFile?.data) => query("cards", "cards", { cards });

/** Loads a card file and stores it in the browser. Null removes the stored one. */
export async function useCardFile(file) {
  cardFile = file && { name: file.name, data: await readFile(file, "cards") };
  storeRecord("cards", cardFile);
  redraw();
}

export const findEntry = (entries, id) => entries.find((entry) => entry.id === id);

export const toChoices = (entries) => entries.map((entry) => [entry.id, entry.name]);

/** Lists the heroes whose card has this side: `solo` for one player, or `duo` for two. */
export const listHeroes = (catalog, side) => catalog.heroes.filter((hero) => hero.data[side]);
