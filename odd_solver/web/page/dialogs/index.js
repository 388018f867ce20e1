// Draws the open dialog. Each kind is a function that returns its `title` and its `body`.

import { FOCUS_FALLBACK, h } from "../core/dom.js";
import { noticeView } from "../core/notice.js";
import { button } from "../parts/controls.js";
import { closeDialog, getDialog } from "../state/route.js";
import { adviceDialog } from "./advice.js";
import { campaignDialog } from "./campaign.js";
import { countersDialog } from "./counters.js";
import { heroesDialog, historyDialog } from "./game.js";
import { menuDialog } from "./menu.js";
import { oddsDialog } from "./odds.js";
import { partyDialog } from "./party.js";
import { plansDialog } from "./plans.js";
import { sentenceDialog } from "./sentence.js";
import { shareDialog } from "./share.js";

const DIALOGS = {
  advice: adviceDialog,
  campaign: campaignDialog,
  counters: countersDialog,
  heroes: heroesDialog,
  history: historyDialog,
  menu: menuDialog,
  odds: oddsDialog,
  party: partyDialog,
  plans: plansDialog,
  sentence: sentenceDialog,
  share: shareDialog,
};

// The element stays in the document, so that the browser gives the focus back when it closes.
let element = null;

export function dialogView(sitting, catalog) {
  const name = getDialog();
  const shown = name && (catalog || name === "menu") && DIALOGS[name](sitting, catalog);
  queueMicrotask(() => {
    if (shown && !element.open) element.showModal();
    if (!shown) element.close();
  });
  const props = {
    "aria-label": shown ? shown.title : null,
    mounted: (node) => (element = node),
    onclose: () => element.open || closeDialog(),
    // A tap on the dialog itself, and on nothing in it, is one on the backdrop.
    onclick: ({ target }) => {
      if (target === element) closeDialog();
    },
  };
  return h(
    "dialog",
    props,
    shown && [
      h("div.spread.dialog-head", h("h2.title", shown.title), button("Done", closeDialog, { class: "primary" })),
      h("div.stack.dialog-body", { key: name, ...FOCUS_FALLBACK }, shown.body),
      h("div.notices", { role: "alert" }, noticeView()),
    ],
  );
}
