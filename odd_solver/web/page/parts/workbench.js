// Where a player spends her own dice: she selects some, then a box or one of the moves that the server lists for them.

import { query } from "../core/api.js";
import { h, HAVEN, redraw } from "../core/dom.js";
import { busy, notify } from "../core/notice.js";
import { board } from "./board.js";
import { button, failure, glossary } from "./controls.js";
import { dieButton, withDice } from "./dice.js";

const HELP = "Select dice, then a box or a trade.";
const SKILL_HELP = " For a skill, select the dice that pay and those that change.";

let selection = { key: null, places: new Set() };

function toggle(place) {
  if (!selection.places.delete(place)) selection.places.add(place);
  notify("");
  redraw();
}

function pool(dice, off) {
  const one = (each, place) =>
    dieButton(each, {
      key: each,
      "aria-pressed": selection.places.has(place),
      "aria-disabled": off || null,
      onclick: off ? null : () => toggle(place),
    });
  return h(
    "div.pool",
    { role: "group", "aria-label": "Your pool" },
    dice.length ? dice.map(one) : h("p.muted", "No dice left."),
  );
}

function moves(found, play, off) {
  if (found.error) return failure(found.error);
  const one = ({ action, text }) =>
    button(withDice(text), () => play(action), { key: text, off: off || found.pending });
  return h("div.moves", { role: "group", "aria-label": "Moves" }, found.latest?.moves.map(one));
}

function ready(offers) {
  const named = offers.map(({ name, text, by }) => ({ name: by === "partner" ? `${name} (partner)` : name, text }));
  return named.length > 0 && h("details", h("summary", `Skills and potions (${named.length})`), glossary(named));
}

/** `table` is the query of `page.table` for `source`, and `play` is given each step that the player makes. */
export function workbench(table, source, play) {
  if (selection.key !== table.key) selection = { key: table.key, places: new Set() };
  const shown = table.latest;
  const off = table.pending || busy();
  const selected = shown.pool.filter((_, place) => selection.places.has(place));
  const found = selected.length ? query("moves", "page.table", { ...source, selected }) : table;
  const place = (box) =>
    selected.length ? play({ do: "place", box, dice: selected }) : notify("Select dice first, then their box.");
  return h(
    "div.workbench",
    HAVEN,
    board(shown.boxes, { fed: shown.fed, place, off }),
    pool(shown.pool, off),
    h(
      "div.offer",
      !selected.length && shown.pool.length > 0 && h("p.muted", HELP, shown.ready.length > 0 && SKILL_HELP),
      moves(found, play, off),
    ),
    ready(shown.ready),
  );
}
