// The cards that the user can choose from: the built-in ones, and those of her card files.

import { query } from "./api.js";
import { redraw } from "./dom.js";
import { loadRecord, storeRecord } from "./storage.js";

let cardFile = loadRecord("cards");

/** Returns the user's own cards as `{ name, data }`, or null if she has loaded none. */
export const getCardFile = () => cardFile;

/** Stores the user's own cards in the browser. Null removes them. */
export function setCardFile(file) {
  cardFile = file;
  storeRecord("cards", file);
  redraw();
}

export const queryCatalog = (cards) => query("cards", "cards", { cards });

export const findEntry = (entries, id) => entries.find((entry) => entry.id === id);

/** Finds an encounter card by its own id, or by that of a copy such as `goblin-2`. */
export const findCard = ({ cards }, id) => findEntry(cards, id) ?? findEntry(cards, id?.replace(/-\d+$/, ""));

/** Returns the printed name for an id, or else the id itself. */
export const findName = (entries, id) => findEntry(entries, id)?.name ?? id;

export const toChoices = (entries) => entries.map((entry) => [entry.id, entry.name]);

/** Lists the heroes whose card has this side: `solo` for one player, or `duo` for two. */
export const listHeroes = (catalog, side) => catalog.heroes.filter((hero) => hero.data[side]);
