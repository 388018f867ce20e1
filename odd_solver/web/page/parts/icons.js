// Icons on a 24 by 24 grid. They are hidden from screen readers, so always give a text beside one.

import { h } from "../core/dom.js";

const SOLID = {
  damage: "M12 21.5 3.6 13a5.6 5.6 0 0 1 8.4-7.4A5.6 5.6 0 0 1 20.4 13z",
  time: "M5 2h14v2.5h-1.3c0 3.7-1.7 5.7-3.9 7.5 2.2 1.8 3.9 3.8 3.9 7.5H19V22H5v-2.5h1.3c0-3.7 1.7-5.7 3.9-7.5-2.2-1.8-3.9-3.8-3.9-7.5H5zM8.7 4.5c0 1 .1 1.8.5 2.5h5.6c.4-.7.5-1.5.5-2.5z",
  hits: "M12 2c5.3 0 9 3.5 9 8.3 0 2.7-1.3 4.7-3.5 6V21H15v-2.5h-1.7V21h-2.6v-2.5H9V21H6.5v-4.7C4.3 15 3 13 3 10.3 3 5.5 6.7 2 12 2zM8.3 8.8a2.3 2.3 0 1 0 .01 0zM15.7 8.8a2.3 2.3 0 1 0 .01 0z",
  tokens: "M8.5 2h7v2.5h-1v3.9a7.2 7.2 0 1 1-5 0V4.5h-1zM7.5 14a4.6 4.6 0 0 0 3 5.2l.5-1.6a3 3 0 0 1-1.9-3.3z",
  loot: "M2.5 11V9a5 5 0 0 1 5-5h9a5 5 0 0 1 5 5v2H14.5V9h-5v2zM2.5 12.5h7V16h5v-3.5h7V20h-19zM11 10.5h2v4h-2z",
  armor: "m12 2 8.5 3v6.5c0 5-4 8.7-8.5 10.5-4.5-1.8-8.5-5.5-8.5-10.5V5z",
  deck: "M10 2h9a2 2 0 0 1 2 2v13a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM14.5 6.5l-3 4 3 4 3-4zM3 7a2 2 0 0 1 2-2h1.3v12.5A3.2 3.2 0 0 0 9.5 20.7H16A2 2 0 0 1 14 22.5H5a2 2 0 0 1-2-2z",
  stairs: "M2 4h6v4.5h4.7V13h4.6v4.5H22V22H2z",
  door: "M4 22V10a8 8 0 0 1 16 0v12zM15.5 12.5a1.4 1.4 0 1 0 .01 0z",
  star: "m12 2 3 6.5 7 .9-5.2 4.9 1.4 7L12 17.8l-6.2 3.5 1.4-7L2 9.4l7-.9z",
};

const LINES = {
  done: "m5 12.5 5 5L19 7",
  close: "m6 6 12 12M18 6 6 18",
  back: "m14.5 5-7 7 7 7",
  undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  menu: "M4 7h16M4 12h16M4 17h16",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  words: "M4 5h16v11H11l-5 4v-4H4zM8 9h8M8 12.5h5",
  edit: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  odds: "M5 20v-7M12 20V5M19 20V10",
  warning: "M12 4 2.5 20h19zM12 10v4.5M12 17.3v.2",
};

export function icon(name) {
  const props = { class: `${name} ${name in SOLID ? "solid" : "line"}`, viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg.icon", props, h("path", { d: SOLID[name] ?? LINES[name] }));
}
