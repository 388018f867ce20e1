// How the party stands: the counters, the heroes and the dungeon.

import { h } from "../core/dom.js";
import { printedBoxes } from "../parts/board.js";
import { glossary, section } from "../parts/controls.js";
import { COLORS } from "../parts/dice.js";
import { counted, figure } from "../parts/figures.js";

export function counters(view) {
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

function hero(each, view) {
  const dice = Object.values(COLORS).filter((name) => name in each);
  const held = (heading, entries, limit) =>
    entries.length > 0 && section(`${heading} (${entries.length} of ${limit})`, glossary(entries));
  return h(
    "section.panel.stack",
    h(
      "div.spread",
      h("h2", each.name),
      figure("damage", `${Math.max(0, each.health - each.damage)} of ${each.health} health`),
    ),
    h(
      "p.row",
      dice.map((name) => h("span.swatch", { class: name }, `${each[name]} ${name} `)),
      each.stored.length > 0 && h("span.swatch.heroic", `stored: ${each.stored.join(" ")}`),
    ),
    glossary(each.abilities),
    held("Items", each.items, view.item_limit),
    held("Skills", each.skills, view.skill_limit),
  );
}

function floor({ name, text }, index, printed) {
  const boxes = (heading, kind) => printed?.[kind] && h("div", h("small.muted", heading), printedBoxes(printed[kind]));
  return section(
    `Floor ${index + 1}: ${name}`,
    text && h("p", text),
    h("div.pair", boxes("In combat", "combat"), boxes("In a peril", "peril")),
  );
}

function dungeon(view, catalog) {
  const floors = catalog?.dungeons.find(({ name }) => name === view.dungeon)?.data.floors ?? [];
  const boss = catalog?.bosses.find(({ name }) => name === view.boss.name);
  const unseen = view.unseen_discards ? [`${counted(view.unseen_discards, "card")} not looked at`] : [];
  return h(
    "section.panel.stack",
    h("h2", view.dungeon),
    view.floors.map((each, index) => floor(each, index, floors[index])),
    h(
      "div",
      boss &&
        h(
          "details",
          h("summary", `Boss: ${boss.name}, ${view.boss.health} health`),
          boss.data.traits && h("p", boss.text[0]),
          printedBoxes(boss.data.boxes),
        ),
      h("details", h("summary", `Potion types (${view.potions.length})`), glossary(view.potions)),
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

export const standing = (view, catalog) => [view.heroes.map((each) => hero(each, view)), dungeon(view, catalog)];
