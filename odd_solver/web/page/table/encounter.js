// Choosing what the party faces.

import { entryOf } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { boxName } from "../parts/board.js";
import { options, segments, select, stepper } from "../parts/controls.js";
import { go, NO_ENCOUNTER } from "./address.js";

function group(label, field, entries) {
  return h("optgroup", { label }, options(entries.map(({ id, name }) => [`${field}:${id}`, name])));
}

function choose(value) {
  const [field, id] = value.split(":");
  go({ ...NO_ENCOUNTER, ...(id && { [field]: id }) }, "card");
}

function perilOptions(now, ways) {
  const label = ({ name, box, time }) => [name, h("small", " ", boxName(box), time ? `, ${time} time` : "")];
  const choices = ways.map((way, index) => [index, label(way)]);
  return segments("Option", choices, now.option, (option) => go({ option }), { hideLegend: true });
}

function particulars(now, catalog) {
  const card = entryOf(catalog.cards, now.card)?.data;
  const boss = entryOf(catalog.bosses, now.boss)?.data;
  const boxes = card?.boxes ?? card?.options.map((way) => way.box) ?? [];
  const doors = [1, 2, 3, 4].map((each) => [each, each]);
  return [
    card?.options && perilOptions(now, card.options),
    boxes.some((box) => box.per_open_door) &&
      h(
        "div.inline",
        segments("Open doors", doors, now.open_doors, (open_doors) => go({ open_doors })),
      ),
    boss &&
      h(
        "div.inline",
        stepper("Damage on the boss", now.boss_damage, boss.health - 1, (boss_damage) => go({ boss_damage }, "boss")),
      ),
  ];
}

export function encounterPicker(now, catalog) {
  const value = now.boss ? `boss:${now.boss}` : now.card && `card:${now.card}`;
  const listed = now.boss ? entryOf(catalog.bosses, now.boss) : entryOf(catalog.cards, now.card);
  const choices = [
    options([["", "Choose a card or boss…"], ...(value && !listed ? [[value, now.boss || now.card]] : [])]),
    group(
      "Foes",
      "card",
      catalog.cards.filter(({ data }) => !data.options),
    ),
    group(
      "Perils",
      "card",
      catalog.cards.filter(({ data }) => data.options),
    ),
    group("Bosses", "boss", catalog.bosses),
  ];
  return [h("div.inline.card-choice", select("Card", choices, value, choose)), particulars(now, catalog)];
}
