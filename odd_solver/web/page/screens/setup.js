// The screen that starts a game, at the table or in the game tab.

import { findEntry, listHeroes, toChoices } from "../core/catalog.js";
import { h, redraw } from "../core/dom.js";
import { attempt } from "../core/notice.js";
import { button, checklist, filePicker, radioGroup, select } from "../parts/controls.js";
import { die } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { openDialog } from "../state/route.js";
import { querySheet } from "../state/sheets.js";
import { makeId } from "../state/sitting.js";

const TIERS = [
  ["novice", "Novice: start at level 2"],
  ["standard", "Standard: start with a card as XP"],
  ["veteran", "Veteran: the plain rules"],
  ["expert", "Expert: the plain rules, older edition"],
  ["fearless", "Fearless: start without a potion"],
];
export const DEALERS = [
  [false, [h("b", "The page"), " ", h("small", "rolls and deals")]],
  [true, [h("b", "My table"), " ", h("small", "I say what comes up")]],
];

// `talents` holds those that the player has ticked for each hero. Without an entry, her campaign sheet decides.
const form = { hero: "warrior", partner: "", dungeon: "dragons-cave", tier: "veteran", isReal: false, talents: {} };

function fill(changes) {
  Object.assign(form, changes);
  redraw();
}

export function openSetup(sitting) {
  const { hero, partner, dungeon, tier } = sitting.lastTurn?.now ?? {};
  if (hero) fill({ hero, partner: partner?.hero ?? "", dungeon: dungeon ?? form.dungeon, tier: tier ?? form.tier });
  if (sitting.isGame && sitting.doc) form.isReal = !sitting.isDealt;
  sitting.isSettingUp = true;
  redraw();
}

function heroTile({ id, name, data }) {
  const { strength = 0, agility = 0, magic = 0, health } = data[form.partner ? "duo" : "solo"].stats;
  const dice = Object.entries({ S: strength, A: agility, M: magic }).map(([color, count]) =>
    h("span", die(color), count),
  );
  return [id, [h("b", name), " ", h("small.stats", { "aria-hidden": true }, dice, h("span", icon("damage"), health))]];
}

const getTalents = (hero) => form.talents[hero] ?? querySheet(hero)?.reply?.groups[0].talents ?? [];

function talentsView(hero, catalog) {
  const { name } = findEntry(catalog.heroes, hero);
  const chosen = getTalents(hero);
  const choose = (talents) => fill({ talents: { ...form.talents, [hero]: talents } });
  const groups = querySheet(hero)?.reply?.groups ?? [];
  const brought = groups.find(({ talents }) => String(talents) === String(chosen));
  return [
    groups.length > 1 &&
      radioGroup(
        `The ${name}'s group of talents`,
        groups.map((group) => [group, group.name]),
        brought,
        (group) => choose(group.talents),
      ),
    h(
      "details",
      { key: hero },
      h("summary", `The ${name}'s talents (${chosen.length})`),
      checklist(`Talents of the ${name}`, catalog.talents, chosen, choose),
    ),
  ];
}

async function start(sitting) {
  const [first, partner] = [form.hero, form.partner]
    .filter(Boolean)
    .map((hero) => ({ hero, talents: getTalents(hero) }));
  const { dungeon, tier } = form;
  if (sitting.isGame) await sitting.start({ ...form, heroes: [first, partner].filter(Boolean) });
  else sitting.restart({ table: { ...first, partner, dungeon, tier, at: "new" }, draft: {}, id: makeId() });
  sitting.isSettingUp = false;
}

export const saveOpener = (game, done) =>
  filePicker("Open a save", ".json", (file) =>
    attempt(() => game.open(file).then(done), `${file.name} cannot be opened.`),
  );

export function setupScreen(sitting, catalog) {
  const partners = listHeroes(catalog, "duo");
  if (form.partner === form.hero || !findEntry(partners, form.partner)) form.partner = "";
  const heroes = listHeroes(catalog, form.partner ? "duo" : "solo");
  const dungeons = catalog.dungeons.filter(({ data }) => data.boss);
  if (!findEntry(heroes, form.hero)) form.hero = heroes[0].id;
  if (!findEntry(dungeons, form.dungeon)) form.dungeon = dungeons[0].id;
  const close = () => {
    sitting.isSettingUp = false;
    redraw();
  };
  const body = [
    h("div.spread", h("h2.title", "New game"), sitting.isSettingUp && button("Cancel", close, { class: "quiet" })),
    radioGroup("Hero", heroes.map(heroTile), form.hero, (hero) => fill({ hero }), { look: "cards" }),
    h(
      "div.pair",
      select("Dungeon", toChoices(dungeons), form.dungeon, (dungeon) => fill({ dungeon })),
      select(
        "Partner",
        [["", "None"], ...toChoices(partners.filter(({ id }) => id !== form.hero))],
        form.partner,
        (partner) => fill({ partner }),
      ),
    ),
    select("Difficulty", TIERS, form.tier, (tier) => fill({ tier })),
    sitting.isGame && radioGroup("Dice and cards", DEALERS, form.isReal, (isReal) => fill({ isReal })),
    [form.hero, form.partner].filter(Boolean).map((hero) => talentsView(hero, catalog)),
    h(
      "div.row",
      button("Campaign sheets", () => openDialog("campaign")),
      sitting.isGame && saveOpener(sitting, close),
    ),
  ];
  const detail = sitting.isGame && (sitting.doc || sitting.isDamaged) && "in place of the stored game";
  return {
    name: "setup",
    body,
    hasStatus: false,
    main: { label: "Start", detail, onclick: () => attempt(() => start(sitting)), isFree: true },
  };
}

export const getChosenHero = () => form.hero;
