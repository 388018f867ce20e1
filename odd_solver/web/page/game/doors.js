// The doors of the dungeon, each with the ways to go through it.

import { h } from "../core/dom.js";
import { printedBoxes } from "../parts/board.js";
import { glossary } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

/** Whether an action has its button on a door. */
export const atADoor = ({ action }) => ["enter", "sneak", "flee", "open"].includes(action.do);

/** The words of an action, less the card, which its door shows. */
function label({ action, text }, card) {
  if (action.do === "enter" && action.option == null) return "Fight";
  const cut = text.lastIndexOf(`: ${card.name} (`);
  return cut > 0 ? text.slice(0, cut) : text;
}

function openDoor(card, { actions, view }, catalog, press) {
  const printed = catalog?.cards.find(({ name }) => name === card.name)?.data;
  const doorOf = ({ action }) => (action.do === "flee" ? view.room : action.card);
  const ways = actions.filter((each) => atADoor(each) && doorOf(each) === card.id);
  return h(
    "li.door",
    { key: card.id, class: card.id === view.room && "here" },
    h("div.spread", h("h3", card.name), h("span.muted", `${card.kind === "peril" ? "Peril" : "Foe"}, ${card.xp} XP`)),
    printed?.traits && h("p", card.lines[0]),
    printed && printedBoxes(printed.boxes ?? printed.options.map((way) => way.box)),
    glossary(card.loot),
    ways.length > 0 &&
      h(
        "div.moves",
        { role: "group", "aria-label": card.name },
        ways.map((way) => press(way, label(way, card))),
      ),
  );
}

function closedDoors({ actions, view }, press) {
  const open = actions.find(({ action }) => action.do === "open");
  const doors = h(
    "span.closed",
    Array.from({ length: view.closed }, () => icon("door")),
    h("span.muted", `${view.closed} closed`),
  );
  return h("li.door.spread", { key: "closed" }, doors, open && press(open, open.text));
}

/** `press(choice, label)` makes the button of an action. The door at hand comes first. */
export function doorsView(game, catalog, press) {
  const { doors, closed, room } = game.view;
  const ordered = doors.toSorted((a, b) => (b.id === room) - (a.id === room));
  const shut = closed > 0 && closedDoors(game, press);
  const open = ordered.map((card) => openDoor(card, game, catalog, press));
  return (shut || open.length > 0) && h("ul.doors", { "aria-label": "Doors" }, room ? [open, shut] : [shut, open]);
}
