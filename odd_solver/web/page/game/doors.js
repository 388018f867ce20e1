// The doors of the dungeon, each with buttons for the actions that concern it.

import { h } from "../core/dom.js";
import { printedBoxesView } from "../parts/board.js";
import { definitionList } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

/** Tells whether an action's button is drawn on a door. */
export const belongsToDoor = ({ action }) => ["enter", "sneak", "flee", "open"].includes(action.do);

/** Returns an action's text without the card's name, which its door already shows. */
function shortenLabel({ action, text }, card) {
  if (action.do === "enter" && action.option == null) return "Fight";
  const cut = text.lastIndexOf(`: ${card.name} (`);
  return cut > 0 ? text.slice(0, cut) : text;
}

function openDoorView(card, { actions, view }, catalog, actionButton) {
  const printed = catalog?.cards.find(({ name }) => name === card.name)?.data;
  const doorOf = ({ action }) => (action.do === "flee" ? view.room : action.card);
  const ways = actions.filter((each) => belongsToDoor(each) && doorOf(each) === card.id);
  return h(
    "li.door",
    { key: card.id, class: card.id === view.room && "here" },
    h("div.spread", h("h3", card.name), h("span.muted", `${card.kind === "peril" ? "Peril" : "Foe"}, ${card.xp} XP`)),
    printed?.traits && h("p", card.lines[0]),
    printed && printedBoxesView(printed.boxes ?? printed.options.map((way) => way.box)),
    definitionList(card.loot),
    ways.length > 0 &&
      h(
        "div.moves",
        { role: "group", "aria-label": card.name },
        ways.map((way) => actionButton(way, shortenLabel(way, card))),
      ),
  );
}

function closedDoorsView({ actions, view }, actionButton) {
  const open = actions.find(({ action }) => action.do === "open");
  const doors = h(
    "span.closed",
    Array.from({ length: view.closed }, () => icon("door")),
    h("span.muted", `${view.closed} closed`),
  );
  return h("li.door.spread", { key: "closed" }, doors, open && actionButton(open, open.text));
}

/** `actionButton(choice, label)` draws the button of an action. The room that the party is in comes first. */
export function doorsView(game, catalog, actionButton) {
  const { doors, closed, room } = game.view;
  const ordered = doors.toSorted((a, b) => Number(b.id === room) - Number(a.id === room));
  const shut = closed > 0 && closedDoorsView(game, actionButton);
  const open = ordered.map((card) => openDoorView(card, game, catalog, actionButton));
  return (shut || open.length > 0) && h("ul.doors", { "aria-label": "Doors" }, room ? [open, shut] : [shut, open]);
}
