// What the answer panel shows while there is nothing to solve.

import { query } from "../core/api.js";
import { h } from "../core/dom.js";
import { boardView } from "../parts/board.js";
import { button, errorView, waitingView } from "../parts/controls.js";
import { NO_ENCOUNTER, NO_PARTY, updateState } from "./address.js";

const EXAMPLE = "#card=goblin&open_doors=2&roll=S5+S3+S2+S1+A4+A2+M4&skills=crushing-blow";

export const welcomeView = () =>
  h(
    "div.welcome",
    h("h2", "The best play of your dice"),
    h("p", "Choose the card that you face and tap in your roll. The plan appears here as you tap."),
    h("a", { href: EXAMPLE }, "See an example"),
  );

/** Shows why the server refused a position, with buttons that clear it. */
export const refusalView = (error) =>
  errorView(
    error,
    button("Clear the card and dice", () => updateState({ ...NO_ENCOUNTER, roll: [] })),
    button("Clear the party too", () => updateState({ ...NO_ENCOUNTER, ...NO_PARTY, roll: [] })),
  );

export function unrolledView(position) {
  const { latest: table, error } = query("unrolled", "page.table", { position });
  if (error) return refusalView(error);
  if (!table) return waitingView("Laying out the card…");
  return h(
    "div.stack",
    h(
      "div.spread",
      h("h2", "Tap in your roll"),
      button("Odds before the roll", () => updateState({ mode: "odds" })),
    ),
    boardView(table.boxes),
    table.rules && h("p.muted", table.rules),
  );
}
