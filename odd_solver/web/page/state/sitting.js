// A table or a game that is being played, with its undo. The solver's `page.play` says where it stands.

import { call, prime, query } from "../core/api.js";
import { redraw } from "../core/dom.js";
import { attempt, holdTaps, isBusy, notify } from "../core/notice.js";

const MAX_UNDO = 40;
const DICE_STEPS = ["place", "trade", "discard", "use", "rolled", "resolve"];

/** Returns a draft's actions without those that spend the dice, which cannot outlast a change to the roll. */
export const dropDiceSteps = (actions = []) => actions.filter((action) => !DICE_STEPS.includes(action?.do));

export const makeId = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * `doc` is what is stored: a `table` or a `save`, and the `draft` of all that was entered since. `scratch` holds what
 * only the screen needs, such as the dice that are selected, and is cleared by each move.
 */
export class Sitting {
  isGame = false;
  isLink = false;
  isSettingUp = false;
  isTrying = null;
  /** @type {Record<string, any>} */
  scratch = {};
  // Counts the moves, so that the reply from before one is never shown after it.
  moves = makeId();
  // The last reply, whatever it was about. The counters show it until there is a newer one.
  lastTurn = undefined;

  constructor(doc, past = []) {
    this.doc = doc;
    this.past = past;
  }

  /** The user's own cards that this sitting is played with. */
  get cards() {
    return undefined;
  }

  /** Tells whether the page rolls the dice and deals the cards. */
  get isDealt() {
    return false;
  }

  get draft() {
    return this.doc.draft;
  }

  get canUndo() {
    return this.past.length > 0;
  }

  /** Tells whether the screen is out of date, so that a tap on it might do something else than it seems to. */
  get isWaiting() {
    return isBusy() || (Boolean(this.doc) && this.look().pending);
  }

  get #topic() {
    return `${this.moves} ${this.draft.card} ${this.doc.table?.boss}`;
  }

  store() {}

  toRequest({ table, save, draft }) {
    return save ? { save, draft } : { table, cards: this.cards, draft };
  }

  /** Returns the query for where things stand. Its reply is called a turn. */
  look() {
    const found = query("turn", "page.play", this.toRequest(this.doc), { topic: this.#topic });
    this.lastTurn = found.error ? undefined : (found.latest ?? this.lastTurn);
    return found;
  }

  /** Returns the doc with all that the solver has worked out since, such as a new game's deck. */
  getSettledDoc() {
    const { reply } = this.look();
    return reply ? this.#adopt(reply) : this.doc;
  }

  #adopt({ table, save, draft }) {
    return { id: this.doc?.id, tier: this.doc?.tier, draft, ...(save ? { save } : { table }) };
  }

  /** Makes a doc the current one. Changes that follow each other in the same `group` are undone together. */
  put(doc, group = null) {
    if (this.doc && (!group || group !== this.group)) this.past = [...this.past, this.doc].slice(-MAX_UNDO);
    this.doc = doc;
    this.group = group;
    notify("");
    this.store();
  }

  /** Changes fields of the draft at once. The solver's reply follows. */
  change(changes) {
    this.put({ ...this.doc, draft: { ...this.draft, ...changes } });
  }

  /** Starts from another doc, as a move that can be undone. */
  restart(doc) {
    holdTaps();
    this.put(doc);
    this.forgetScreen();
  }

  forgetScreen() {
    this.scratch = {};
    this.group = null;
    this.moves += 1;
    redraw();
  }

  /** Makes a move once the solver has accepted it. `changes` are to the draft, and `more` goes into the request. */
  async send(changes, more = {}) {
    const [before, { draft, ...base }] = [this.doc, this.getSettledDoc()];
    const turn = await call("page.play", { ...this.toRequest({ ...base, draft: { ...draft, ...changes } }), ...more });
    if (this.doc !== before) return;
    this.restart(this.#adopt(turn));
    prime("turn", "page.play", this.toRequest(this.doc), turn, this.#topic);
  }

  act(changes, more = {}) {
    return attempt(() => this.send(changes, more));
  }

  /** Plays actions after all that the turn has taken so far. */
  play(turn, ...actions) {
    return this.act({ actions: [...turn.taken, ...actions] });
  }

  undo() {
    const [before, doc] = [this.doc, this.past.at(-1)];
    this.past = this.past.slice(0, -1);
    this.doc = doc;
    notify("");
    this.store();
    this.group = null;
    this.scratch = {};
    if (doc.table !== before.table || doc.save !== before.save) this.forgetScreen();
  }
}
