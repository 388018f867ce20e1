// The light or dark theme. It follows the device until the user chooses one.

import { h, redraw } from "../core/dom.js";
import { loadRecord, storeRecord } from "../core/storage.js";
import { icon } from "./icons.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const rootData = document.documentElement.dataset;

rootData.theme = loadRecord("theme") ?? "";
prefersDark.addEventListener("change", redraw);

export function themeButton() {
  const dark = rootData.theme ? rootData.theme === "dark" : prefersDark.matches;
  const onclick = () => {
    rootData.theme = dark === prefersDark.matches ? (dark ? "light" : "dark") : "";
    storeRecord("theme", rootData.theme || null);
    redraw();
  };
  return h("button.quiet.square", { "aria-label": "Dark mode", "aria-pressed": dark, onclick }, icon("theme"));
}
