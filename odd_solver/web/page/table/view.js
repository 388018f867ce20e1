// The table tab. One panel takes the position, and the other shows the answer.

import { getCardFile, queryCatalog, useCardFile } from "../core/catalog.js";
import { FOCUS_FALLBACK, h } from "../core/dom.js";
import { button, errorView, radioGroup, waitingView } from "../parts/controls.js";
import { toPosition, updateState } from "./address.js";
import { encounterPicker } from "./encounter.js";
import { diceEntry } from "./keypad.js";
import { oddsView } from "./odds.js";
import { partyView } from "./party.js";
import { planView } from "./plan.js";
import { practiceView } from "./practice.js";
import { unrolledView, welcomeView } from "./placeholders.js";

const MODES = [
  ["plan", "Best plan"],
  ["try", "Let me try"],
  ["odds", "Odds"],
];

function answerView(state, catalog) {
  if (!state.card && !state.boss) return welcomeView();
  const position = toPosition(state, catalog);
  if (state.mode === "odds") return oddsView(state, position, catalog);
  if (!state.roll.length) return unrolledView(position);
  return state.mode === "try" ? practiceView(state, position) : planView(state, position);
}

export function tableView(state) {
  const { latest: catalog, error } = queryCatalog();
  if (error)
    return h(
      "main.single",
      errorView(error, getCardFile() && button("Put my card file away", () => useCardFile(null))),
    );
  if (!catalog) return h("main.single", waitingView("Fetching the cards…"));
  return h(
    "main.table",
    h(
      "section.panel.question",
      { "aria-label": "Position", ...FOCUS_FALLBACK },
      partyView(state, catalog),
      encounterPicker(state, catalog),
      diceEntry(state),
    ),
    h(
      "section.panel.answer",
      { "aria-label": "Answer", ...FOCUS_FALLBACK },
      radioGroup("Show", MODES, state.mode, (mode) => updateState({ mode }), { hideLegend: true }),
      answerView(state, catalog),
    ),
  );
}
