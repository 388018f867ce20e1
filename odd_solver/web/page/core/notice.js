// Messages to the user: a visible notice, and announcements for screen readers.

import { h, redraw } from "./dom.js";

// The second tap of a double tap comes within this time of the first.
const DOUBLE_TAP_MS = 400;

let notice = "";
let working = false;
let holds = 0;

export function notify(text) {
  notice = text;
  redraw();
}

/** Says something through a screen reader, unless it was the last thing said. */
export function announce(text) {
  const spoken = document.getElementById("spoken");
  if (spoken.textContent !== text) spoken.textContent = text;
}

/** Tells whether buttons that make a move should ignore taps: one is under way, or the tap would be a double tap. */
export const isBusy = () => working || holds > 0;

/** Keeps a double tap from also pressing whatever the first tap puts under the finger. */
export function holdTaps() {
  holds += 1;
  redraw();
  setTimeout(() => {
    holds -= 1;
    redraw();
  }, DOUBLE_TAP_MS);
}

/** Runs an async task unless another is running. If it fails, a notice shows `lead` and then the error's message. */
export async function attempt(work, lead = "") {
  if (working) return;
  working = true;
  notify("");
  holdTaps();
  try {
    await work();
  } catch (error) {
    notify(`${lead} ${error.message}`.trim());
  }
  working = false;
  redraw();
}

export function noticeView() {
  const dismiss = h("button", { type: "button", onclick: () => notify("") }, "Dismiss");
  return notice && h("p.notice", h("span", notice), dismiss);
}
