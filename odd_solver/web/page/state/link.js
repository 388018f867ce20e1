// Writes a table and its draft as the part of an address after the `#`, and reads it back.

import { notify } from "../core/notice.js";

// A link without `v` has version 1, which had fewer fields.
const VERSION = 2;

const splitList = (text) => text.split(/[\s,]+/).filter(Boolean);
const keepIfAllMatch = (pattern, list) => (list.every((each) => pattern.test(each)) ? list : undefined);

function parseJson(text, isFitting) {
  try {
    const value = JSON.parse(text);
    return isFitting(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

// Each kind of field has a function `read`, which returns undefined for text that is not valid.
const NAME = { read: (text) => text };
const NAMES = { read: (text) => text.split(",").filter(Boolean) };
const NUMBER = { read: (text) => (/^\d{1,4}$/.test(text) ? Number(text) : undefined) };
const HAND = { read: (text) => (/^(\d{1,2}[SAMH] ?)*$/.test(text) ? text : undefined) };
const STORED = { read: (text) => NUMBER.read(text) ?? keepIfAllMatch(/^[SAMH]$/, splitList(text)) };
// The comma at the end tells a single card's XP from a total.
const XP = {
  read: (text) => NUMBER.read(text) ?? keepIfAllMatch(/^\d{1,3}$/, splitList(text))?.map(Number),
  write: (xp) => (Array.isArray(xp) ? `${xp},` : xp),
};
const DICE = {
  read: (text) => keepIfAllMatch(/^p?[SAMH][1-6]$/, splitList(text.toUpperCase().replaceAll("P", "p"))),
  write: (dice) => dice.join(" "),
};
const FLAG = { read: (text) => (text === "true" ? true : undefined) };
const STEPS = { read: (text) => parseJson(text, Array.isArray), write: JSON.stringify };
const CARDS = { read: (text) => parseJson(text, (value) => value?.constructor === Object), write: JSON.stringify };
const choiceField = (...values) => ({ read: (text) => values.find((each) => each === text) });
const fieldsOf = (kind, names) => Object.fromEntries(names.split(" ").map((name) => [name, kind]));

// A hero's `dice` are called `hand` in a link. Her partner's fields start with `partner_`.
const HERO_FIELDS = {
  hand: HAND,
  ...fieldsOf(NUMBER, "health max_health"),
  ...fieldsOf(NAMES, "items skills talents"),
  stored: STORED,
};
const TABLE = {
  ...fieldsOf(NAME, "dungeon tier boss beaten at"),
  ...fieldsOf(NUMBER, "floor level spent tokens life deck stairs closed boss_damage"),
  ...fieldsOf(NAMES, "potions doors"),
  xp: XP,
};
const DRAFT = { card: NAME, option: NUMBER, open_doors: NUMBER, roll: DICE, ready: FLAG, actions: STEPS };
const FIELDS = {
  v: NUMBER,
  ...DRAFT,
  hero: NAME,
  ...HERO_FIELDS,
  partner: NAME,
  ...Object.fromEntries(Object.entries(HERO_FIELDS).map(([name, kind]) => [`partner_${name}`, kind])),
  ...TABLE,
  tab: choiceField("table", "game"),
  mode: choiceField("plan", "try", "odds"),
  played: STEPS,
  steps: STEPS,
  cards: CARDS,
};

const isGiven = (value) => value != null && value !== "" && value !== false && value.length !== 0;
const keepGiven = (entries) => Object.fromEntries(entries.filter(([, value]) => isGiven(value)));
const pick = (values, fields, prefix = "") =>
  keepGiven(Object.keys(fields).map((name) => [name, values[prefix + name]]));

function parseFields(text) {
  /** @type {Record<string, any>} */
  const found = {};
  const unread = [];
  for (const [name, given] of new URLSearchParams(text)) {
    const value = Object.hasOwn(FIELDS, name) ? FIELDS[name].read(given) : undefined;
    if (value === undefined) unread.push(`“${`${name}=${given}`.slice(0, 40)}”`);
    else found[name] = value;
  }
  const newer = found.v > VERSION ? "This link comes from a newer release of the page. " : "";
  const rest = `Part of this address cannot be read, and is left out: ${unread.slice(0, 3).join(", ")}.`;
  if (unread.length || newer) notify(newer + (unread.length ? rest : "It may not show all that was meant."));
  return found;
}

function readHero(fields, name, prefix) {
  const { hand, ...rest } = pick(fields, HERO_FIELDS, prefix);
  return keepGiven(Object.entries({ hero: name, dice: hand, ...rest }));
}

/** Returns the link's `doc`, `cards`, `version`, `tab` and `mode`. `isEmpty` says that it states no table. */
export function readLink(text) {
  const { v: version = 1, tab, mode, cards, played, steps, ...fields } = parseFields(text);
  const draft = pick(fields, DRAFT);
  const table = { ...readHero(fields, fields.hero, ""), ...pick(fields, TABLE) };
  if ("partner" in fields || draft.roll?.some((each) => each.startsWith("p")))
    table.partner = readHero(fields, fields.partner, "partner_");
  if (table.life === 0) delete table.life;
  if (draft.card || table.boss) table.at ??= draft.roll && mode !== "odds" ? "roll" : "door";
  if (version === 1 && table.at === "roll") {
    draft.option ??= 0;
    draft.actions ??= mode === "try" ? steps : played;
  }
  return { doc: { table, draft }, cards, version, tab, mode, isEmpty: !Object.keys(fields).length };
}

/** Returns the part of an address, from the `#` on, that opens this doc with these cards and no others. */
export function writeLink({ table, draft }, cards, mode = undefined) {
  const partner = Object.entries({ ...table.partner, hand: table.partner?.dice });
  const values = {
    ...table,
    ...Object.fromEntries(partner.map(([name, value]) => [`partner_${name}`, value])),
    ...draft,
    ...{ v: VERSION, hand: table.dice, partner: table.partner?.hero, at: table.at ?? "turn", mode, cards },
  };
  const given = Object.entries(pick(values, FIELDS));
  const fields = new URLSearchParams(given.map(([name, value]) => [name, (FIELDS[name].write ?? String)(value)]));
  if (table.partner && !table.partner.hero) fields.set("partner", "");
  return `#${String(fields).replaceAll("%2C", ",")}`;
}
