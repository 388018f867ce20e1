// Line icons on a 24 by 24 grid. They are hidden from screen readers, so always put text beside one.

import { h } from "../core/dom.js";

const PATHS = {
  die: "M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4zM8 8h.4M11.8 12h.4M15.6 16h.4",
  damage: "M12 20 4.5 12.5a4.8 4.8 0 0 1 7.5-6 4.8 4.8 0 0 1 7.5 6z",
  time: "M6 3h12M6 21h12M7.5 3c0 8 9 10 9 18M16.5 3c0 8-9 10-9 18",
  hits: "m12 3 2.5 6.5L21 12l-6.5 2.5L12 21l-2.5-6.5L3 12l6.5-2.5z",
  tokens: "M9 3h6M10 3v6L5 19q-.5 2 1.5 2h11q2 0 1.5-2L14 9V3M7.5 15h9",
  loot: "M4 20V9a4 4 0 0 1 4-4h8a4 4 0 0 1 4 4v11zM4 12h16M12 10.5v4",
  armor: "m12 3 8 3v6c0 4.5-4 7.5-8 9-4-1.5-8-4.5-8-9V6z",
  done: "m5 12.5 5 5L19 7",
  open: "m6 6 12 12M18 6 6 18",
  theme: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  door: "M5 21V10a7 7 0 0 1 14 0v11zM15 13.5v1",
  party: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4.5 21a7.5 6 0 0 1 15 0",
};

export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
