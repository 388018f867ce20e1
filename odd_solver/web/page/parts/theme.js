// Light or dark: as the device says, until the user says otherwise.

import { h, redraw } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { icon } from "./icons.js";

const device = matchMedia("(prefers-color-scheme: dark)");
const page = document.documentElement.dataset;

page.theme = recall("theme") ?? "";
device.addEventListener("change", redraw);

export function themeButton() {
  const dark = page.theme ? page.theme === "dark" : device.matches;
  const onclick = () => {
    page.theme = dark === device.matches ? (dark ? "light" : "dark") : "";
    remember("theme", page.theme || null);
    redraw();
  };
  return h("button.quiet.square", { "aria-label": "Dark mode", "aria-pressed": dark, onclick }, icon("theme"));
}
