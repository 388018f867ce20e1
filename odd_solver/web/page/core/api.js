// Requests to the solver, and a cache that holds the replies which the page is showing.

import { redraw } from "./dom.js";
import { getSolver, isStatic } from "./solver.js";

/** The seconds that the solver may think about one question. */
export const TIME_LIMIT = 4;

const queries = new Map();
const usedSlots = new Set();

const UNREACHABLE = isStatic
  ? "The solver could not be loaded. It needs the network on the first visit, and a recent browser."
  : "The server does not answer. Is “odd-solver serve” still running?";

/** The built-in cards come from a file on the static site, so that the form works before the solver has started. */
async function fetchReply(op, request, signal) {
  if (isStatic && op === "cards" && !request.cards) return (await fetch("cards.json", { signal })).json();
  return (await getSolver()).ask({ ...request, op }, { signal });
}

/** Calls an operation and returns its reply. If the solver refuses, it throws an error that has the refusal's `code`. */
export async function call(op, request, signal) {
  const reply = await fetchReply(op, request, signal).catch((cause) => {
    throw new Error(UNREACHABLE, { cause });
  });
  if (!reply.error) return reply;
  const { code, message, rule } = reply.error;
  // The number of the broken rule means nothing at the table.
  throw Object.assign(new Error(toSentence(rule ? message.replace(` (${rule})`, "") : message)), { code });
}

/** Gives a text a capital letter and a full stop. */
export const toSentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");

/**
 * Sends a request unless it is already sent, and returns its progress: `pending`, then a `reply` or an `error`. The
 * page redraws when that changes.
 *
 * `slot` names the part of the page that asks, and each slot holds one request. A new request cancels the one before,
 * so that a late reply is never shown for the wrong question. While it is pending, `latest` holds the slot's previous
 * reply, so that the page need not go blank. `delay` is the milliseconds to wait for further taps before sending.
 */
export function query(slot, op, request, delay = 0) {
  const key = JSON.stringify([op, request]);
  const old = queries.get(slot);
  usedSlots.add(slot);
  if (old?.key === key) return old;
  old?.control.abort();
  const entry = { key, control: new AbortController(), pending: true, latest: old?.latest };
  const settle = (fields) => {
    Object.assign(entry, { pending: false }, fields);
    if (queries.get(slot) === entry) redraw();
  };
  const send = () =>
    call(op, request, entry.control.signal).then(
      (reply) => settle({ reply, latest: reply }),
      (error) => settle({ error, latest: undefined }),
    );
  queries.set(slot, entry);
  setTimeout(send, delay);
  return entry;
}

/** Cancels and forgets every request that the last redraw did not ask for. */
export function cancelUnusedQueries() {
  for (const [slot, entry] of queries) {
    if (usedSlots.has(slot)) continue;
    entry.control.abort();
    queries.delete(slot);
  }
  usedSlots.clear();
}

/** Sends every request that failed once more. */
export function retry() {
  for (const [slot, entry] of queries) if (entry.error) queries.delete(slot);
  redraw();
}
