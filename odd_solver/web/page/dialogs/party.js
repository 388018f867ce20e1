// Edits the party at the table: the heroes with their dice, skills and talents, the dungeon, and the potion types.

import { findEntry, listHeroes, toChoices } from "../core/catalog.js";
import { h, redraw } from "../core/dom.js";
import { notify } from "../core/notice.js";
import { button, checklist, radioGroup, select, stepper } from "../parts/controls.js";
import { COLORS, die } from "../parts/dice.js";
import { openSetup } from "../screens/setup.js";
import { listHeroNames, listSeats } from "../screens/status.js";
import { closeDialog, openDialog } from "../state/route.js";
import { dropDiceSteps } from "../state/sitting.js";

const STATS = { S: "strength", A: "agility", M: "magic" };
// What a hero's card decides. Another hero, or the card's other side, starts without these.
const FROM_CARD = { dice: undefined, health: undefined, max_health: undefined, stored: undefined, life: undefined };
const { life: _, ...FROM_PARTNERS_CARD } = FROM_CARD;

let shownSeat = 0;

function setPartner(sitting, table, hero, catalog) {
  const first = findEntry(catalog.heroes, table.hero);
  if (!hero && first && !first.data.solo)
    return notify(`The ${first.name} cannot play alone. Choose another hero first.`);
  if (hero && first && !first.data.duo) return notify(`The ${first.name} can only play alone.`);
  const partner = hero ? { ...table.partner, ...FROM_PARTNERS_CARD, hero } : undefined;
  const roll = sitting.draft.roll?.filter((each) => hero || !each.startsWith("p"));
  sitting.edit({ ...(Boolean(hero) !== Boolean(table.partner) && FROM_CARD), partner }, { roll, actions: [] });
}

function whoAndWhere(sitting, table, catalog) {
  const listed = (none, entries) => [["", none], ...toChoices(entries)];
  const others = (side, taken) => listHeroes(catalog, side).filter(({ id }) => id !== taken);
  const setHero = (hero) => sitting.edit({ ...FROM_CARD, hero: hero || undefined }, { actions: [] });
  const floorsOf = (id) => findEntry(catalog.dungeons, id)?.data.floors ?? [];
  const floors = floorsOf(table.dungeon).map((_floor, index) => [index + 1, index + 1]);
  const move = (changes) => sitting.edit(changes, { actions: dropDiceSteps(sitting.draft.actions) });
  const setDungeon = (id) =>
    move({ dungeon: id || undefined, floor: Math.min(table.floor ?? 1, floorsOf(id).length || 1) });
  return h(
    "div.pair",
    select(
      "Hero",
      listed("Any hero", others(table.partner ? "duo" : "solo", table.partner?.hero)),
      table.hero,
      setHero,
    ),
    select("Partner", listed("None", others("duo", table.hero)), table.partner?.hero, (hero) =>
      setPartner(sitting, table, hero, catalog),
    ),
    select("Dungeon", listed("None", catalog.dungeons), table.dungeon, setDungeon),
    floors.length > 0 && radioGroup("Floor", floors, table.floor ?? 1, (floor) => move({ floor })),
  );
}

function diceFields(sitting, table, seat, catalog) {
  const { hero, dice } = listSeats(table)[seat];
  const printed = findEntry(catalog.heroes, hero)?.data[table.partner ? "duo" : "solo"]?.stats ?? {};
  const count = (color) =>
    dice ? Number(new RegExp(`(\\d+)${color}`).exec(dice)?.[1] ?? 0) : (printed[STATS[color]] ?? 0);
  const one = (color) => {
    const write = (value) =>
      Object.keys(STATS)
        .map((each) => (each === color ? value : count(each)) + each)
        .join(" ");
    const label = `${COLORS[color]} dice`;
    return stepper(label, count(color), [0, 16], (value) => sitting.editHero(seat, { dice: write(value) }), {
      caption: die(color),
    });
  };
  return h("fieldset.field", h("legend", "Dice, with items"), h("div.dice-counts", Object.keys(STATS).map(one)));
}

function heroFields(sitting, table, seat, catalog) {
  const { skills = [], talents = [], health, max_health: most } = listSeats(table)[seat];
  // A talent can add health, so the solver works that out anew.
  const setTalents = (chosen) =>
    sitting.editHero(seat, { talents: chosen, max_health: undefined, health: health === most ? undefined : health });
  return [
    diceFields(sitting, table, seat, catalog),
    checklist("Skills", catalog.skills, skills, (chosen) => sitting.editHero(seat, { skills: chosen })),
    h(
      "details",
      h("summary", `Campaign talents (${talents.length})`),
      checklist("Talents", catalog.talents, talents, setTalents),
    ),
  ];
}

export function partyDialog(sitting, catalog) {
  const { table } = sitting.getSettledDoc();
  const seat = table.partner ? shownSeat : 0;
  const showSeat = (chosen) => {
    shownSeat = chosen;
    redraw();
  };
  const newGame = () => {
    closeDialog();
    openSetup(sitting);
  };
  // Every party knows Healing.
  const types = catalog.potions.filter(({ id }) => id !== "healing");
  const potions = (table.potions ?? []).filter((id) => id !== "healing");
  const body = [
    whoAndWhere(sitting, table, catalog),
    checklist("Potion types", types, potions, (chosen) => sitting.edit({ potions: chosen })),
    potions.length > 0 && stepper("Potion tokens", table.tokens ?? 0, [0, 20], (tokens) => sitting.edit({ tokens })),
    table.partner &&
      radioGroup("Show", [...listHeroNames(table, catalog).entries()], seat, showSeat, { hideLegend: true }),
    heroFields(sitting, table, seat, catalog),
    h(
      "div.row",
      button("Health and counters", () => openDialog("counters")),
      button("Campaign sheets", () => openDialog("campaign")),
      button("New game", newGame),
    ),
  ];
  return { title: "Your party", body };
}
