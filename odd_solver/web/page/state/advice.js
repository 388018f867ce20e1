// Asks the advisor about the choices on the screen.

import { query } from "../core/api.js";
import { getSetting } from "../core/settings.js";

// The advisor shares these seconds among the choices. The page's other requests may have to wait for it.
const SECONDS = 2;

export const isSameAction = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Tells whether the table says enough for the advisor. */
export const isAdvisable = ({ hero, partner, dungeon }) => Boolean(hero && dungeon && (!partner || partner.hero));

function hasDecision({ phase, now, forks, choices, position, rolling }) {
  if (position) return rolling.length === 0;
  if (phase === "roll" || (phase === "turn" && !forks.length && now.closed == null)) return false;
  return forks.some((fork) => fork.choices.length > 1) || choices.length > (phase === "prepare" ? 0 : 1);
}

/**
 * Returns the advice for a turn. `find` gives the advice on one choice, and `best` the best of several choices. Both
 * give undefined if the advisor has nothing to say yet. While it is `pending`, they may be for an earlier choice in this room. `isAsked` overrides the setting for hints.
 */
export function getAdvice(sitting, turn, isAsked = false) {
  const isWanted = turn && (isAsked || getSetting("hints")) && isAdvisable(turn.now) && hasDecision(turn);
  const { latest: reply, error, pending } = isWanted ? queryAdvice(sitting, turn) : /** @type {any} */ ({});
  const ranked = reply?.decisions.flat() ?? [];
  const find = (choice) => ranked.find(({ action }) => isSameAction(action, choice.action));
  const best = (choices) =>
    ranked.map(({ action }) => choices.find((choice) => isSameAction(action, choice.action))).find(Boolean);
  return { ranked, find, best, error, pending: Boolean(pending), assumed: reply?.assumed ?? [] };
}

/** Dice that have not landed yet are left out, so that the question stays the same while the player enters them. */
function queryAdvice(sitting, turn) {
  const { position, phase, now, taken } = turn;
  const isAfterFeat = phase === "keep" || (phase === "prepare" && !now.boss);
  const featDice = isAfterFeat ? turn.draft.roll?.filter((each) => each.includes("H")) : undefined;
  const draft = { ...turn.draft, actions: taken, ...(!position && { roll: featDice, ready: undefined }) };
  const request = { ...sitting.toRequest({ ...turn, draft }), time_limit: SECONDS };
  const topic = turn.forks.length && !position ? sitting.moves : JSON.stringify(request);
  return query("advice", "page.advise", request, { delay: 60, topic });
}
