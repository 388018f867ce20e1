// The fields that choose the card or boss, with its option, open doors or damage.

import { findEntry } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { describeBox } from "../parts/board.js";
import { options, radioGroup, select, stepper } from "../parts/controls.js";
import { NO_ENCOUNTER, updateState } from "./address.js";

function optionGroup(label, field, entries) {
  return h("optgroup", { label }, options(entries.map(({ id, name }) => [`${field}:${id}`, name])));
}

function chooseEncounter(value) {
  const [field, id] = value.split(":");
  updateState({ ...NO_ENCOUNTER, ...(id && { [field]: id }) }, "card");
}

function perilOptions(state, ways) {
  const label = ({ name, box, time }) => [name, h("small", " ", describeBox(box), time ? `, ${time} time` : "")];
  const choices = ways.map((way, index) => [index, label(way)]);
  return radioGroup("Option", choices, state.option, (option) => updateState({ option }), { hideLegend: true });
}

function cardOptions(state, catalog) {
  const card = findEntry(catalog.cards, state.card)?.data;
  const boss = findEntry(catalog.bosses, state.boss)?.data;
  const boxes = card?.boxes ?? card?.options.map((way) => way.box) ?? [];
  const doors = [1, 2, 3, 4].map((each) => [each, each]);
  return [
    card?.options && perilOptions(state, card.options),
    boxes.some((box) => box.per_open_door) &&
      h(
        "div.inline",
        radioGroup("Open doors", doors, state.open_doors, (open_doors) => updateState({ open_doors })),
      ),
    boss &&
      h(
        "div.inline",
        stepper("Damage on the boss", state.boss_damage, boss.health - 1, (boss_damage) =>
          updateState({ boss_damage }, "boss"),
        ),
      ),
  ];
}

export function encounterPicker(state, catalog) {
  const value = state.boss ? `boss:${state.boss}` : state.card && `card:${state.card}`;
  const listed = state.boss ? findEntry(catalog.bosses, state.boss) : findEntry(catalog.cards, state.card);
  const choices = [
    options([["", "Choose a card or boss…"], ...(value && !listed ? [[value, state.boss || state.card]] : [])]),
    optionGroup(
      "Foes",
      "card",
      catalog.cards.filter(({ data }) => !data.options),
    ),
    optionGroup(
      "Perils",
      "card",
      catalog.cards.filter(({ data }) => data.options),
    ),
    optionGroup("Bosses", "boss", catalog.bosses),
  ];
  return [h("div.inline.card-choice", select("Card", choices, value, chooseEncounter)), cardOptions(state, catalog)];
}
