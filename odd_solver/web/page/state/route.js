// Which table or game is open, and which dialog. The browser's Back button closes a dialog, and changes nothing else.

import { redraw } from "../core/dom.js";
import { notify } from "../core/notice.js";
import { changeSetting, getSetting } from "../core/settings.js";
import { Game } from "./game.js";
import { readLink } from "./link.js";
import { LinkedTable, OwnTable } from "./table.js";

export const ownTable = new OwnTable();
export const game = new Game();

let sitting;
let dialog = null;
// True from opening a dialog until the browser has left the entry that this added to its history.
let hasDialogEntry = false;

export const getSitting = () => sitting;
export const getDialog = () => dialog;

function addDialogEntry() {
  history.replaceState({ isUnderDialog: true }, "");
  history.pushState(null, "");
  hasDialogEntry = true;
}

export function openDialog(name) {
  if (!hasDialogEntry) addDialogEntry();
  dialog = name;
  notify("");
}

export function closeDialog() {
  if (!dialog) return;
  dialog = null;
  history.back();
  redraw();
}

function readAddress() {
  notify("");
  const link = readLink(location.hash.slice(1));
  const tab = link.tab ?? (link.isEmpty ? getSetting("tab") : "table");
  if (link.isEmpty) changeSetting("tab", tab);
  sitting = tab === "game" ? game : link.isEmpty ? ownTable : new LinkedTable(link);
  dialog = null;
  hasDialogEntry = false;
  if (link.mode === "odds" && sitting.isLink) openDialog("odds");
}

addEventListener("popstate", ({ state }) => {
  if (!(hasDialogEntry && state?.isUnderDialog)) return readAddress();
  dialog = null;
  hasDialogEntry = false;
  // The entry under the dialog still has the address from before the dialog's edits.
  if (sitting.isLink) sitting.store();
  redraw();
});
readAddress();
