// Messages to the user: a visible notice, and announcements for screen readers.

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

/** Tells whether a task started by `attempt` is still running. */
export const isBusy = () => working;

/** Runs an async task unless another is running. If it fails, a notice shows `lead` and then the error's message. */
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
