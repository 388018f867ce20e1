// Requests to the solver, and a cache that holds the replies which the page is showing.

import { h, redraw } from "./dom.js";
import { getSolver, isStatic } from "./solver.js";

/** The seconds that the solver may think about one question. */
export const TIME_LIMIT = 3;

// A request that has taken this long is thought to hang.
const STALL_MS = 8000;

const UNREACHABLE = isStatic
  ? "The solver could not be loaded. It needs the network on the first visit, and a recent browser."
  : "The server does not answer. Is “odd-solver serve” still running?";

const queries = new Map();
const usedSlots = new Set();
const stalled = new Set();
let lastInLine = Promise.resolve();

/** Sends a request, and offers to give it up if it seems to hang. */
async function askWatched(solver, request, signal) {
  const control = new AbortController();
  const timer = setTimeout(() => {
    stalled.add(control);
    redraw();
  }, STALL_MS);
  try {
    return await solver.ask(request, { signal: AbortSignal.any([control.signal, ...(signal ? [signal] : [])]) });
  } finally {
    clearTimeout(timer);
    if (stalled.delete(control)) redraw();
  }
}

/**
 * Stopping a busy worker means starting a new one, which is slower than any answer. So on the static site requests wait
 * here, where one that is no longer wanted is dropped for free, and one that has begun is left to finish.
 */
async function fetchReply(op, request, signal) {
  // The built-in cards come from a file, so that the form works before the solver has started.
  if (isStatic && op === "cards" && !request.cards) return (await fetch("cards.json", { signal })).json();
  const solver = await getSolver();
  if (!isStatic) return askWatched(solver, { ...request, op }, signal);
  const reply = lastInLine.then(() => {
    signal?.throwIfAborted();
    return askWatched(solver, { ...request, op });
  });
  lastInLine = reply.catch(() => {});
  return reply;
}

/** Gives a text a capital letter and a full stop. */
export const toSentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");

/** Calls an operation and returns its reply. If the solver refuses, it throws an error that has the refusal's `code`. */
export async function call(op, request, signal) {
  const reply = await fetchReply(op, request, signal).catch((cause) => {
    throw new Error(cause.name === "AbortError" ? "The solver did not answer in time." : UNREACHABLE, { cause });
  });
  if (!reply.error) return reply;
  // The path of the field at fault and the number of the broken ruling mean nothing at the table.
  const { code, message, field, rule } = reply.error;
  const cause = message.replace(`${field}: `, "").replace(` (${rule})`, "");
  throw Object.assign(new Error(toSentence(cause)), { code, field });
}

const toKey = (op, request) => JSON.stringify([op, request]);

/**
 * Sends a request unless it is already sent, and returns its progress: `pending`, then a `reply` or an `error`. The
 * page redraws when that changes.
 *
 * `slot` names the part of the page that asks, and each slot holds one request. A new request cancels the one before,
 * so that a late reply is never shown for the wrong question. While it is pending, `latest` holds the slot's previous
 * reply if that was on the same `topic`, so that the page need not go blank. `delay` is the milliseconds to wait for
 * further taps before sending.
 */
export function query(slot, op, request, { delay = 0, topic = "" } = {}) {
  const key = toKey(op, request);
  const old = queries.get(slot);
  usedSlots.add(slot);
  if (old?.key === key) return old;
  old?.control.abort();
  const latest = old?.topic === topic ? old.latest : undefined;
  const entry = { key, topic, control: new AbortController(), pending: true, latest };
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

/** Puts a reply that is already known into a slot, so that `query` need not ask for it. */
export function prime(slot, op, request, reply, topic) {
  queries.get(slot)?.control.abort();
  const key = toKey(op, request);
  queries.set(slot, { key, topic, control: new AbortController(), pending: false, reply, latest: reply });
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

/** Sends every request that failed or is still pending once more. */
export function retry() {
  for (const [slot, entry] of queries) if (!entry.reply) queries.delete(slot);
  for (const control of stalled) control.abort();
  redraw();
}

export function stallView() {
  const again = h("button", { type: "button", onclick: retry }, "Try again");
  return stalled.size > 0 && h("p.notice", h("span", "The solver is taking unusually long to answer."), again);
}
