// The state of the table tab. It lives in the URL, after the `#`; the party is also remembered for the next visit.

import { ownCards } from "../core/catalog.js";
import { redraw } from "../core/dom.js";
import { notify } from "../core/notice.js";
import { recall, remember } from "../core/storage.js";

const matching = (pattern, text) => (pattern.test(text) ? text : undefined);
const words = (text) => text.split(/[\s,]+/).filter(Boolean);
const every = (pattern, list) => (list.every((each) => pattern.test(each)) ? list : undefined);

// Each kind of field has its blank value, and reads text to a value or, if it cannot, to undefined.
const NAME = { blank: "", read: (text) => text };
const NAMES = { blank: [], read: (text) => text.split(",").filter(Boolean), write: (list) => list.join(",") };
const HAND = { blank: "", read: (text) => matching(/^(\d{1,2}[SAMH] ?)*$/, text) };
const DICE = {
  blank: [],
  read: (text) => every(/^p?[SAMH][1-6]$/, words(text.toUpperCase().replaceAll("P", "p"))),
  write: (dice) => dice.join(" "),
};
const STEPS = { blank: [], read: readList, write: JSON.stringify };
const count = (blank) => ({ blank, read: (text) => (/^\d{1,4}$/.test(text) ? Number(text) : undefined) });
const oneOf = (...values) => ({ blank: values[0], read: (text) => values.find((each) => each === text) });

const ENCOUNTER = { card: NAME, boss: NAME, option: count(0), open_doors: count(1), boss_damage: count(0) };
const PROGRESS = { played: STEPS, steps: STEPS };
const PARTY = {
  hero: NAME,
  skills: NAMES,
  hand: HAND,
  partner: NAME,
  partner_skills: NAMES,
  partner_hand: HAND,
  potions: NAMES,
  tokens: count(0),
  stored: count(0),
  life: count(0),
  dungeon: NAME,
  floor: count(1),
};
const VIEW = { tab: oneOf("table", "game"), mode: oneOf("plan", "try", "odds") };
const FIELDS = { ...ENCOUNTER, roll: DICE, ...PARTY, ...VIEW, ...PROGRESS };

const blank = (fields) => Object.fromEntries(Object.entries(fields).map(([name, kind]) => [name, kind.blank]));

export const NO_ENCOUNTER = blank(ENCOUNTER);
export const NO_PARTY = blank(PARTY);

let state;
let lastRun = null;

function readList(text) {
  try {
    const list = JSON.parse(text);
    return Array.isArray(list) ? list : undefined;
  } catch {
    return undefined;
  }
}

function parse(text) {
  const found = blank(FIELDS);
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

function written(values, fields) {
  const write = (name, value) => (fields[name].write ?? String)(value);
  const given = Object.keys(fields).filter((name) => write(name, values[name]) !== write(name, fields[name].blank));
  return String(new URLSearchParams(given.map((name) => [name, write(name, values[name])]))).replaceAll("%2C", ",");
}

/** An address is complete, so it always has something after the `#`. Without one, the remembered party comes back. */
export const addressOf = (values) => `#${written(values, FIELDS) || "tab=table"}`;

export const current = () => state;

/** Changes fields. Changes in a row that name the same `run` make one entry in the browser's history. */
export function go(changes, run = null) {
  const changed = (fields) => Object.keys(changes).some((name) => name in fields);
  const restarts = changed(ENCOUNTER) || changed(PARTY) || "roll" in changes;
  state = { ...state, ...(restarts && blank(PROGRESS)), ...changes };
  notify("");
  if (changed(PARTY)) remember("party", written(state, PARTY));
  history[run && run === lastRun ? "replaceState" : "pushState"](null, "", addressOf(state));
  lastRun = run;
}

/** The position as requests state it, without any steps. */
export function positionOf(now, catalog) {
  const isPeril = catalog.cards.some(({ id, data }) => id === now.card && data.options);
  const dice = (partners) => now.roll.filter((each) => each.startsWith("p") === partners).join(" ");
  const partnerRolled = now.partner || dice(true);
  return {
    card: now.card || undefined,
    boss: now.boss || undefined,
    option: isPeril || now.option ? now.option : undefined,
    open_doors: now.open_doors,
    boss_damage: now.boss_damage,
    roll: dice(false),
    hero: now.hero || undefined,
    skills: now.skills,
    partner: partnerRolled
      ? { hero: now.partner || undefined, skills: now.partner_skills, roll: dice(true) }
      : undefined,
    potions: now.potions,
    tokens: now.tokens,
    stored: now.stored,
    life: now.life || undefined,
    dungeon: now.dungeon || undefined,
    floor: now.floor,
    cards: ownCards()?.data,
  };
}

function follow() {
  state = parse(location.hash.slice(1) || String(recall("party") ?? ""));
  lastRun = null;
  redraw();
}

addEventListener("popstate", follow);
follow();
