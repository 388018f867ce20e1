// Corrects the table's counters: health, tokens, the deck, the stairs, the doors and the boss's damage.

import { findEntry } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { button, stepper } from "../parts/controls.js";
import { die } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { listHeroNames, listSeats } from "../screens/status.js";

/** XP may be a list of the cards' values, and stored dice a list of colours. */
const count = (value) =>
  Array.isArray(value) ? value.reduce((sum, each) => sum + (typeof each === "number" ? each : 1), 0) : value;

/**
 * Returns a field as the player sees it, and a function that sets it. The table is stored as it was before the
 * encounter at hand, so what that encounter has cost so far is added back.
 */
function bind(sitting, name, seat, blank = undefined) {
  const read = (table) => count(listSeats(table)[seat]?.[name]) ?? blank;
  const turn = sitting.lastTurn;
  const paid = (turn && read(turn.table) - read(turn.now)) || 0;
  const stored = read(sitting.getSettledDoc().table);
  const set = (value, more = {}) =>
    sitting.editHero(seat, { [name]: value === undefined ? value : Math.max(0, value + paid), ...more });
  return { value: stored === undefined ? stored : stored - paid, set };
}

function heroCounters(sitting, table, seat, catalog) {
  const hero = listSeats(table)[seat];
  const side = findEntry(catalog.heroes, hero.hero)?.data[table.partner ? "duo" : "solo"];
  const whose = table.partner ? `${listHeroNames(table, catalog)[seat]}'s health` : "Health";
  const [health, most] = ["health", "max_health"].map((name) => bind(sitting, name, seat, side?.stats.health));
  const stored = bind(sitting, "stored", seat, 0);
  const storage = side?.feat?.storage;
  return [
    stepper(whose, health.value, [1, 99], (value) => health.set(value, value ? {} : { max_health: undefined }), {
      caption: [icon("damage"), whose],
      mayBeBlank: !side,
      first: 5,
    }),
    health.value !== undefined &&
      stepper(`${whose} when unhurt`, most.value ?? health.value, [1, 99], (value) =>
        most.set(value, health.value > value ? { health: value } : {}),
      ),
    (storage || stored.value > 0) &&
      stepper(
        `Dice stored for ${side?.feat?.name ?? "a feat"}`,
        stored.value,
        [0, storage?.capacity ?? 6],
        stored.set,
        { caption: [die("H"), `Stored for ${side?.feat?.name ?? "a feat"}`] },
      ),
  ];
}

function floorCounters(sitting, table) {
  const [deck, closed] = ["deck", "closed"].map((name) => bind(sitting, name, 0));
  const stairs = bind(sitting, "stairs", 0, 0);
  // A player who corrects the deck by hand may have explored without saying so.
  const setDeck = (value) => deck.set(value, table.closed ? {} : { closed: undefined });
  const forget = (door) =>
    button(`Remove the open door ${door.name}`, () =>
      sitting.edit({ doors: table.doors.filter((id) => id !== door.id) }),
    );
  return [
    stepper("Cards in the deck", deck.value, [0, 99], setDeck, {
      caption: [icon("deck"), "Cards in the deck"],
      mayBeBlank: true,
      first: 20,
    }),
    deck.value === 0
      ? stepper("Tokens on the stairs", stairs.value, [0, 2], stairs.set, {
          caption: [icon("stairs"), "Tokens on the stairs"],
        })
      : button([icon("stairs"), "The stairs show"], () => setDeck(0), { class: "quiet" }),
    stepper("Closed doors", closed.value, [0, 4], closed.set, {
      caption: [icon("door"), "Closed doors"],
      mayBeBlank: true,
    }),
    h("div.row", sitting.lastTurn?.doors.filter(({ id }) => table.doors?.includes(id)).map(forget)),
  ];
}

export function countersDialog(sitting, catalog) {
  const { table } = sitting.getSettledDoc();
  const boss = findEntry(catalog.bosses, table.boss);
  const [tokens, hits, xp] = ["tokens", "boss_damage", "xp"].map((name) => bind(sitting, name, 0, 0));
  const level = bind(sitting, "level", 0, 1);
  const body = [
    listSeats(table).map((_, seat) => heroCounters(sitting, table, seat, catalog)),
    stepper("Potion tokens", tokens.value, [0, 20], tokens.set, { caption: [icon("tokens"), "Potion tokens"] }),
    boss
      ? stepper("Damage on the boss", hits.value, [0, boss.data.health - 1], hits.set, {
          caption: [icon("hits"), "Damage on the boss"],
        })
      : floorCounters(sitting, table),
    stepper("Level", level.value, [1, 4], (value) => level.set(value, { spent: undefined }), {
      caption: [icon("star"), "Level"],
    }),
    !boss && stepper("XP", xp.value, [0, 99], xp.set),
  ];
  return { title: "Counters", body };
}
