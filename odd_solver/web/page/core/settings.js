// The user's preferences: the theme, whether the advisor speaks, and the tab that was open last.

import { redraw } from "./dom.js";
import { loadRecord, storeRecord } from "./storage.js";

const DEFAULTS = { theme: "", hints: true, tab: "table" };

const settings = Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, loadRecord(name) ?? DEFAULTS[name]]));

document.documentElement.dataset.theme = settings.theme;

export const getSetting = (name) => settings[name];

export function changeSetting(name, value) {
  if (settings[name] === value) return;
  settings[name] = value;
  storeRecord(name, value === DEFAULTS[name] ? null : value);
  document.documentElement.dataset.theme = settings.theme;
  redraw();
}
