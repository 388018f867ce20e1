// The table tab: the player's own table, which the browser stores, and a table from a link, which only the address does.

import { getCardFile } from "../core/catalog.js";
import { loadRecord, storeRecord, watchRecord } from "../core/storage.js";
import { readLink, writeLink } from "./link.js";
import { makeId, Sitting } from "./sitting.js";

class Table extends Sitting {
  /** Changes fields of the table, and keeps the draft but for any `draftChanges`. */
  edit(changes, draftChanges = {}) {
    const doc = this.getSettledDoc();
    // Until the solver has set a new game up, it would do so over these changes.
    const at = doc.table.at === "new" ? "turn" : doc.table.at;
    this.put({ ...doc, table: { ...doc.table, at, ...changes }, draft: { ...doc.draft, ...draftChanges } }, "edit");
  }

  /** Changes fields of one hero. Seat 0 is the first hero, and seat 1 her partner. */
  editHero(seat, changes) {
    this.edit(seat ? { partner: { ...this.getSettledDoc().table.partner, ...changes } } : changes);
  }

  clear() {
    this.restart({ table: {}, draft: {}, id: makeId() });
  }

  /** Turns to a card, or to a `boss`, or with neither back to the choice of a card. */
  face({ card = undefined, option = undefined, boss = undefined }) {
    const { table } = card || boss ? this.getSettledDoc() : this.doc;
    const at = ["door", "roll"].includes(table.at) || boss ? "turn" : table.at;
    this.restart({ ...this.doc, table: { ...table, at, boss, boss_damage: undefined }, draft: { card, option } });
  }
}

/** The first release stored only a party, written as in an address. */
function loadTable() {
  const { doc, past } = loadRecord("table") ?? {};
  if (doc?.table && doc.draft) return { doc, past: Array.isArray(past) ? past : [] };
  return { doc: { ...readLink(String(loadRecord("party") ?? "")).doc, id: makeId() }, past: [] };
}

export class OwnTable extends Table {
  constructor() {
    super(null);
    Object.assign(this, loadTable());
    watchRecord("table", () => Object.assign(this, loadTable()).forgetScreen());
  }

  get cards() {
    return getCardFile()?.data;
  }

  store() {
    storeRecord("table", { doc: this.doc, past: this.past });
  }
}

export class LinkedTable extends Table {
  isLink = true;

  /** `link` is what `readLink` returned. */
  constructor(link) {
    super(link.doc);
    // A link of the first release holds no cards, and means those of whoever opens it.
    this.borrowsCards = link.version === 1 && Boolean(getCardFile());
    this.ownCards = this.borrowsCards ? getCardFile().data : link.cards;
    this.isTrying = link.mode === "try";
  }

  get cards() {
    return this.ownCards;
  }

  store() {
    history.replaceState(history.state, "", writeLink(this.doc, this.cards, this.isTrying ? "try" : undefined));
  }
}
