// What the answer panel shows while there is nothing to solve.

import { query } from "../core/api.js";
import { h } from "../core/dom.js";
import { board } from "../parts/board.js";
import { button, failure, waiting } from "../parts/controls.js";
import { go, NO_ENCOUNTER, NO_PARTY } from "./address.js";

const EXAMPLE = "#card=goblin&open_doors=2&roll=S5+S3+S2+S1+A4+A2+M4&skills=crushing-blow";

export const welcomeView = () =>
  h(
    "div.welcome",
    h("h2", "The best play of your dice"),
    h("p", "Choose the card that you face and tap in your roll. The plan appears here as you tap."),
    h("a", { href: EXAMPLE }, "See an example"),
  );

/** A position that the server refused, with ways out. */
export const refusal = (error) =>
  failure(
    error,
    button("Clear the card and dice", () => go({ ...NO_ENCOUNTER, roll: [] })),
    button("Clear the party too", () => go({ ...NO_ENCOUNTER, ...NO_PARTY, roll: [] })),
  );

export function unrolledView(position) {
  const { latest: table, error } = query("unrolled", "page.table", { position });
  if (error) return refusal(error);
  if (!table) return waiting("Laying out the card…");
  return h(
    "div.stack",
    h(
      "div.spread",
      h("h2", "Tap in your roll"),
      button("Odds before the roll", () => go({ mode: "odds" })),
    ),
    board(table.boxes),
    table.rules && h("p.muted", table.rules),
  );
}
