// The state of the table tab. It is kept in the URL, after the `#`. The party is also stored for the next visit.

import { getCardFile } from "../core/catalog.js";
import { redraw } from "../core/dom.js";
import { notify } from "../core/notice.js";
import { loadRecord, storeRecord } from "../core/storage.js";

const keepIfMatches = (pattern, text) => (pattern.test(text) ? text : undefined);
const splitWords = (text) => text.split(/[\s,]+/).filter(Boolean);
const keepIfAllMatch = (pattern, list) => (list.every((each) => pattern.test(each)) ? list : undefined);

// Each kind of field has a default, `blank`, and a function `read` that returns undefined for text that is not valid.
const NAME = { blank: "", read: (text) => text };
const NAMES = { blank: [], read: (text) => text.split(",").filter(Boolean), write: (list) => list.join(",") };
const HAND = { blank: "", read: (text) => keepIfMatches(/^(\d{1,2}[SAMH] ?)*$/, text) };
const DICE = {
  blank: [],
  read: (text) => keepIfAllMatch(/^p?[SAMH][1-6]$/, splitWords(text.toUpperCase().replaceAll("P", "p"))),
  write: (dice) => dice.join(" "),
};
const STEPS = { blank: [], read: readList, write: JSON.stringify };
const numberField = (blank) => ({ blank, read: (text) => (/^\d{1,4}$/.test(text) ? Number(text) : undefined) });
const choiceField = (...values) => ({ blank: values[0], read: (text) => values.find((each) => each === text) });

const ENCOUNTER = {
  card: NAME,
  boss: NAME,
  option: numberField(0),
  open_doors: numberField(1),
  boss_damage: numberField(0),
};
const PROGRESS = { played: STEPS, steps: STEPS };
const PARTY = {
  hero: NAME,
  skills: NAMES,
  hand: HAND,
  partner: NAME,
  partner_skills: NAMES,
  partner_hand: HAND,
  potions: NAMES,
  tokens: numberField(0),
  stored: numberField(0),
  life: numberField(0),
  dungeon: NAME,
  floor: numberField(1),
};
const VIEW = { tab: choiceField("table", "game"), mode: choiceField("plan", "try", "odds") };
const FIELDS = { ...ENCOUNTER, roll: DICE, ...PARTY, ...VIEW, ...PROGRESS };

const makeBlank = (fields) => Object.fromEntries(Object.entries(fields).map(([name, kind]) => [name, kind.blank]));

export const NO_ENCOUNTER = makeBlank(ENCOUNTER);
export const NO_PARTY = makeBlank(PARTY);

let currentState;
let lastGroup = null;

function readList(text) {
  try {
    const list = JSON.parse(text);
    return Array.isArray(list) ? list : undefined;
  } catch {
    return undefined;
  }
}

function parse(text) {
  const found = makeBlank(FIELDS);
  const unread = [];
  for (const [name, given] of new URLSearchParams(text)) {
    const value = Object.hasOwn(FIELDS, name) ? FIELDS[name].read(given) : undefined;
    if (value === undefined) unread.push(`“${`${name}=${given}`.slice(0, 40)}”`);
    else found[name] = value;
  }
  notify(
    unread.length ? `Part of this address cannot be read, and is left out: ${unread.slice(0, 3).join(", ")}.` : "",
  );
  return found;
}

function encodeFields(values, fields) {
  const write = (name, value) => (fields[name].write ?? String)(value);
  const given = Object.keys(fields).filter((name) => write(name, values[name]) !== write(name, fields[name].blank));
  return String(new URLSearchParams(given.map((name) => [name, write(name, values[name])]))).replaceAll("%2C", ",");
}

/** Returns the address of a state. It is never a bare `#`, since an empty address brings back the stored party. */
export const toAddress = (values) => `#${encodeFields(values, FIELDS) || "tab=table"}`;

export const getState = () => currentState;

/** Changes fields of the state. Consecutive changes with the same `group` share one entry in the browser's history. */
export function updateState(changes, group = null) {
  const changed = (fields) => Object.keys(changes).some((name) => name in fields);
  const restarts = changed(ENCOUNTER) || changed(PARTY) || "roll" in changes;
  currentState = { ...currentState, ...(restarts && makeBlank(PROGRESS)), ...changes };
  notify("");
  if (changed(PARTY)) storeRecord("party", encodeFields(currentState, PARTY));
  history[group && group === lastGroup ? "replaceState" : "pushState"](null, "", toAddress(currentState));
  lastGroup = group;
}

/** Returns the position's fields for a request, without any steps. */
export function toPosition(state, catalog) {
  const isPeril = catalog.cards.some(({ id, data }) => id === state.card && data.options);
  const dice = (partners) => state.roll.filter((each) => each.startsWith("p") === partners).join(" ");
  const partnerRolled = state.partner || dice(true);
  return {
    card: state.card || undefined,
    boss: state.boss || undefined,
    option: isPeril || state.option ? state.option : undefined,
    open_doors: state.open_doors,
    boss_damage: state.boss_damage,
    roll: dice(false),
    hero: state.hero || undefined,
    skills: state.skills,
    partner: partnerRolled
      ? { hero: state.partner || undefined, skills: state.partner_skills, roll: dice(true) }
      : undefined,
    potions: state.potions,
    tokens: state.tokens,
    stored: state.stored,
    life: state.life || undefined,
    dungeon: state.dungeon || undefined,
    floor: state.floor,
    cards: getCardFile()?.data,
  };
}

function readAddress() {
  currentState = parse(location.hash.slice(1) || String(loadRecord("party") ?? ""));
  lastGroup = null;
  redraw();
}

addEventListener("popstate", readAddress);
readAddress();
