// The status of the game: its counters, the heroes and the dungeon.

import { h } from "../core/dom.js";
import { printedBoxesView } from "../parts/board.js";
import { definitionList, section } from "../parts/controls.js";
import { COLORS } from "../parts/dice.js";
import { figureView, formatCount } from "../parts/figures.js";

export function countersView(view) {
  const { boss, heroes } = view;
  const fighting = boss.damage !== null;
  const shown = [
    ["Health", heroes.map(({ health, damage }) => `${Math.max(0, health - damage)}/${health}`).join(" · ")],
    fighting
      ? [boss.name, `${Math.max(0, boss.health - boss.damage)}/${boss.health}`]
      : ["Floor", `${view.floor}/${view.last_floor}`],
    !fighting && (view.stairs === null ? ["Deck", view.deck] : ["Stairs", view.stairs]),
    ["Level", view.level],
    ["XP", `${view.xp}/${view.xp_needed}`],
    ["Potions", view.tokens],
  ];
  return h(
    "dl.counters",
    shown.filter(Boolean).map(([name, value]) => h("div", h("dt", name), h("dd", value))),
  );
}

function heroView(each, view) {
  const dice = Object.values(COLORS).filter((name) => name in each);
  const held = (heading, entries, limit) =>
    entries.length > 0 && section(`${heading} (${entries.length} of ${limit})`, definitionList(entries));
  return h(
    "section.panel.stack",
    h(
      "div.spread",
      h("h2", each.name),
      figureView("damage", `${Math.max(0, each.health - each.damage)} of ${each.health} health`),
    ),
    h(
      "p.row",
      dice.map((name) => h("span.swatch", { class: name }, `${each[name]} ${name} `)),
      each.stored.length > 0 && h("span.swatch.heroic", `stored: ${each.stored.join(" ")}`),
    ),
    definitionList(each.abilities),
    held("Items", each.items, view.item_limit),
    held("Skills", each.skills, view.skill_limit),
  );
}

function floorView({ name, text }, index, printed) {
  const boxes = (heading, kind) =>
    printed?.[kind] && h("div", h("small.muted", heading), printedBoxesView(printed[kind]));
  return section(
    `Floor ${index + 1}: ${name}`,
    text && h("p", text),
    h("div.pair", boxes("In combat", "combat"), boxes("In a peril", "peril")),
  );
}

function dungeonView(view, catalog) {
  const floors = catalog?.dungeons.find(({ name }) => name === view.dungeon)?.data.floors ?? [];
  const boss = catalog?.bosses.find(({ name }) => name === view.boss.name);
  const unseen = view.unseen_discards ? [`${formatCount(view.unseen_discards, "card")} not looked at`] : [];
  return h(
    "section.panel.stack",
    h("h2", view.dungeon),
    view.floors.map((each, index) => floorView(each, index, floors[index])),
    h(
      "div",
      boss &&
        h(
          "details",
          h("summary", `Boss: ${boss.name}, ${view.boss.health} health`),
          boss.data.traits && h("p", boss.text[0]),
          printedBoxesView(boss.data.boxes),
        ),
      h("details", h("summary", `Potion types (${view.potions.length})`), definitionList(view.potions)),
      h(
        "details",
        h("summary", `Discards (${view.discards.length + view.unseen_discards})`),
        h(
          "ul.lines",
          [...view.discards, ...unseen].map((card) => h("li", card)),
        ),
      ),
    ),
  );
}

export const statusView = (view, catalog) => [
  view.heroes.map((each) => heroView(each, view)),
  dungeonView(view, catalog),
];
