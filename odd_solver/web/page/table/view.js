// The table tab: the position on one side, and what to make of it on the other.

import { catalogQuery, ownCards, useCardFile } from "../core/catalog.js";
import { h, HAVEN } from "../core/dom.js";
import { button, failure, segments, waiting } from "../parts/controls.js";
import { go, positionOf } from "./address.js";
import { encounterPicker } from "./encounter.js";
import { diceEntry } from "./keypad.js";
import { oddsView } from "./odds.js";
import { partyView } from "./party.js";
import { planView } from "./plan.js";
import { practiceView } from "./practice.js";
import { unrolledView, welcomeView } from "./waiting.js";

const MODES = [
  ["plan", "Best plan"],
  ["try", "Let me try"],
  ["odds", "Odds"],
];

function answer(now, catalog) {
  if (!now.card && !now.boss) return welcomeView();
  const position = positionOf(now, catalog);
  if (now.mode === "odds") return oddsView(now, position, catalog);
  if (!now.roll.length) return unrolledView(position);
  return now.mode === "try" ? practiceView(now, position) : planView(now, position);
}

export function tableView(now) {
  const { latest: catalog, error } = catalogQuery();
  if (error)
    return h("main.single", failure(error, ownCards() && button("Put my card file away", () => useCardFile(null))));
  if (!catalog) return h("main.single", waiting("Fetching the cards…"));
  return h(
    "main.table",
    h(
      "section.panel.question",
      { "aria-label": "Position", ...HAVEN },
      partyView(now, catalog),
      encounterPicker(now, catalog),
      diceEntry(now),
    ),
    h(
      "section.panel.answer",
      { "aria-label": "Answer", ...HAVEN },
      segments("Show", MODES, now.mode, (mode) => go({ mode }), { hideLegend: true }),
      answer(now, catalog),
    ),
  );
}
