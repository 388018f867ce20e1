// Telling the user: a notice that all can see, and words for screen readers alone.

import { h, redraw } from "./dom.js";

let notice = "";
let working = false;

export function notify(text) {
  notice = text;
  redraw();
}

/** Says something through a screen reader, unless it was the last thing said. */
export function announce(text) {
  const spoken = document.getElementById("spoken");
  if (spoken.textContent !== text) spoken.textContent = text;
}

/** Whether an `attempt` is under way. */
export const busy = () => working;

/** Runs work that needs the server, one piece at a time. If it fails, the notice says why, after `lead`. */
export async function attempt(work, lead = "") {
  if (working) return;
  working = true;
  notify("");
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
  return h("div.notices", { role: "alert" }, notice && h("p.notice", h("span", notice), dismiss));
}
