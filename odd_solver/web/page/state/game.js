// The game tab: a whole game, stored in the save format of the command line.

import { call } from "../core/api.js";
import { getCardFile } from "../core/catalog.js";
import { download, downloadJson, readFile } from "../core/files.js";
import { attempt } from "../core/notice.js";
import { loadRecord, readStoredText, storeRecord, watchRecord } from "../core/storage.js";
import { makeId, Sitting } from "./sitting.js";

const SAVE_NAME = "odd-solver-game.json";

/** Says why a save was refused. What is wrong inside its data means nothing to a player, but where it is wrong may. */
export function explainBadSave({ field = "", message }) {
  const [, part, index] = /^(log|start|state)\b(?:\[(\d+)\])?/.exec(field) ?? [];
  if (!part) return message;
  return index ? `It is damaged: move ${Number(index) + 1} is none that the game has.` : `It is damaged. ${message}`;
}

function loadGame() {
  const doc = loadRecord("game");
  return doc?.save && doc.draft ? doc : null;
}

export class Game extends Sitting {
  isGame = true;

  constructor() {
    super(loadGame());
    watchRecord("game", () => Object.assign(this, { doc: loadGame(), past: [] }).forgetScreen());
  }

  get cards() {
    return this.doc ? this.doc.save.start?.cards : getCardFile()?.data;
  }

  /** A save has a seed if the program rolls and deals, and none if the player does so at a real table. */
  get isDealt() {
    return this.doc?.save.seed != null;
  }

  /** Tells whether the browser holds a game that this release cannot read. */
  get isDamaged() {
    return !this.doc && readStoredText("game") !== null;
  }

  get canUndo() {
    return super.canUndo || Boolean(this.doc && (this.#hasDraft || this.doc.save.log?.some(isPlayersMove)));
  }

  get #hasDraft() {
    const { card, roll, actions } = this.draft;
    return Boolean(card || roll?.length || actions?.length);
  }

  store() {
    storeRecord("game", this.doc);
  }

  /** A correction of the rules can shorten a save's log. The whole of it is kept, for the player to download. */
  put(doc, group = null) {
    if (this.lastTurn?.notes.length) storeRecord("old-save", this.doc.save);
    super.put(doc, group);
  }

  face({ card = undefined, option = undefined }) {
    this.restart({ ...this.doc, draft: { card, option } });
  }

  /** The list of earlier docs does not outlast a reload. After one, the draft and then the save's log are cut back. */
  async undo() {
    const { roll = [], actions = [], card } = this.draft;
    const hasSpentDice = actions.some((action) => ["use", "place", "trade", "discard"].includes(action.do));
    if (super.canUndo) return super.undo();
    if (!this.#hasDraft) await this.act({}, { undo: true });
    else if (hasSpentDice) this.change({ actions: actions.slice(0, -1) });
    else if (roll.length) this.change({ roll: roll.slice(0, -1) });
    else this.face({ card: actions.length ? card : undefined });
    this.past = [];
  }

  async start({ heroes, dungeon, tier, isReal }) {
    const seed = isReal ? null : makeId();
    const { start, played } = await call("game.new", { heroes, dungeon, tier, seed, cards: getCardFile()?.data });
    const { save } = await call("game.save", { start, log: played.map(({ action }) => action), seed });
    this.restart({ save, draft: {}, tier, id: makeId() });
  }

  switchDealer(isReal) {
    return this.act({}, isReal ? { real: true } : { seed: makeId() });
  }

  async open(file) {
    const { data: save } = await readFile(file, "save");
    await call("game.load", { save }).catch((error) => {
      throw new Error(explainBadSave(error));
    });
    this.restart({ save, draft: {}, id: makeId() });
  }

  /** Downloads the save with all that is entered. If the solver cannot open it, it is downloaded as it is stored. */
  download() {
    if (!this.doc) return download(SAVE_NAME, "application/json", readStoredText("game"));
    return attempt(async () => {
      const { save } = await call("page.play", { ...this.toRequest(this.doc), whole: true }).catch(() => this.doc);
      downloadJson(SAVE_NAME, save);
    });
  }
}

const isPlayersMove = (action) => !["pass", "reveal", "rolled"].includes(action?.do);
