// Requests to the server.

import { redraw } from "./dom.js";

/** The seconds that the server may think about one question. */
export const TIME_LIMIT = 4;

const slots = new Map();
const asked = new Set();

/** The reply to an operation. A refusal throws an error with the server's `code` and its message as a sentence. */
export async function call(op, request, signal) {
  const sent = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(request),
    signal,
  };
  const response = await fetch(`v1/${op}`, sent).catch(() => {
    throw new Error("The server does not answer. Is “odd-solver serve” still running?");
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  const { code, message } = reply?.error ?? { message: `the server answered with status ${response.status}` };
  throw Object.assign(new Error(sentence(message)), { code });
}

/** A message without the numbers of its step and its rule, which mean nothing at the table. */
export function sentence(message) {
  const plain = message.replace(/^step \d+ \(.*?\): /, "").replace(/ \(R\d+(, R\d+)*\)/g, "");
  return plain.charAt(0).toUpperCase() + plain.slice(1) + (/[.?]$/.test(plain) ? "" : ".");
}

/**
 * What is known so far of a request: `pending`, then its `reply` or its `error`. The page redraws when that changes.
 *
 * A slot holds one request. A new one cancels the last, whose reply can then never be shown as the new one's; while it
 * is pending, `latest` is the slot's previous reply, so that the page need not go blank. `delay` waits for more taps.
 */
export function query(slot, op, request, delay = 0) {
  const key = JSON.stringify([op, request]);
  const old = slots.get(slot);
  asked.add(slot);
  if (old?.key === key) return old;
  old?.control.abort();
  const entry = { key, control: new AbortController(), pending: true, latest: old?.latest };
  const settle = (fields) => {
    Object.assign(entry, { pending: false }, fields);
    if (slots.get(slot) === entry) redraw();
  };
  const send = () =>
    call(op, request, entry.control.signal).then(
      (reply) => settle({ reply, latest: reply }),
      (error) => settle({ error, latest: undefined }),
    );
  slots.set(slot, entry);
  setTimeout(send, delay);
  return entry;
}

/** Cancels and forgets the requests that the page, as just drawn, no longer needs. */
export function dropUnasked() {
  for (const [slot, entry] of slots) {
    if (asked.has(slot)) continue;
    entry.control.abort();
    slots.delete(slot);
  }
  asked.clear();
}

/** Sends every request that failed once more. */
export function retry() {
  for (const [slot, entry] of slots) if (entry.error) slots.delete(slot);
  redraw();
}
