// The campaign sheets that the browser stores, one for each hero.

import { call, query } from "../core/api.js";
import { redraw } from "../core/dom.js";
import { loadRecord, storeRecord, watchRecord } from "../core/storage.js";

let sheets = loadRecord("sheets") ?? {};

watchRecord("sheets", () => {
  sheets = loadRecord("sheets") ?? {};
  redraw();
});

export const getSheet = (hero) => (Object.hasOwn(sheets, hero) ? sheets[hero] : undefined);

export function storeSheet(sheet) {
  sheets = { ...sheets, [sheet.hero]: sheet };
  storeRecord("sheets", sheets);
  redraw();
}

/** Returns the query that spells out a hero's sheet, or undefined if she has none. */
export const querySheet = (hero) => getSheet(hero) && query(`sheet ${hero}`, "page.sheet", { sheet: getSheet(hero) });

/** Changes a hero's sheet by these fields of `page.sheet`. If she has none, it starts one. */
export async function changeSheet(hero, fields) {
  const sheet = getSheet(hero);
  storeSheet((await call("page.sheet", { ...(sheet ? { sheet } : { hero }), ...fields })).sheet);
}
