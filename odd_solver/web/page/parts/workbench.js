// Lets the player spend her dice by hand. She selects dice, then taps a box or one of the moves that they allow.

import { query } from "../core/api.js";
import { FOCUS_FALLBACK, h, redraw } from "../core/dom.js";
import { isBusy, notify } from "../core/notice.js";
import { boardView } from "./board.js";
import { button, definitionList, errorView } from "./controls.js";
import { dieButton, sentenceWithDice } from "./dice.js";

const HELP = "Select dice, then a box or a trade.";
const SKILL_HELP = " For a skill, select the dice that pay and those that change.";

let selection = { key: null, places: new Set() };

function toggleDie(place) {
  if (!selection.places.delete(place)) selection.places.add(place);
  notify("");
  redraw();
}

function poolView(dice, off) {
  const one = (each, place) =>
    dieButton(each, {
      key: each,
      "aria-pressed": selection.places.has(place),
      "aria-disabled": off || null,
      onclick: off ? null : () => toggleDie(place),
    });
  return h(
    "div.pool",
    { role: "group", "aria-label": "Your pool" },
    dice.length ? dice.map(one) : h("p.muted", "No dice left."),
  );
}

function movesView(found, play, off) {
  if (found.error) return errorView(found.error);
  const one = ({ action, text }) =>
    button(sentenceWithDice(text), () => play(action), { key: text, off: off || found.pending });
  return h("div.moves", { role: "group", "aria-label": "Moves" }, found.latest?.moves.map(one));
}

function skillsView(offers) {
  const named = offers.map(({ name, text, by }) => ({ name: by === "partner" ? `${name} (partner)` : name, text }));
  return named.length > 0 && h("details", h("summary", `Skills and potions (${named.length})`), definitionList(named));
}

/** `source` holds a `position` or a `state`, and `table` is its `page.table` query. `play` is called with each step. */
export function workbenchView(table, source, play) {
  if (selection.key !== table.key) selection = { key: table.key, places: new Set() };
  const shown = table.latest;
  const off = table.pending || isBusy();
  const selected = shown.pool.filter((_, place) => selection.places.has(place));
  const found = selected.length ? query("moves", "page.table", { ...source, selected }) : table;
  const place = (box) =>
    selected.length ? play({ do: "place", box, dice: selected }) : notify("Select dice first, then their box.");
  return h(
    "div.workbench",
    FOCUS_FALLBACK,
    boardView(shown.boxes, { fed: shown.fed, place, off }),
    poolView(shown.pool, off),
    h(
      "div.offer",
      !selected.length && shown.pool.length > 0 && h("p.muted", HELP, shown.ready.length > 0 && SKILL_HELP),
      movesView(found, play, off),
    ),
    skillsView(shown.ready),
  );
}
