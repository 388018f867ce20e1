// The strip that stays in view: who plays and where, and the health, tokens, deck, stairs and boss.

import { findEntry, findName } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { openDialog } from "../state/route.js";

export const listSeats = (table) => (table.partner ? [table, table.partner] : [table]);

export const listHeroNames = (table, catalog) =>
  listSeats(table).map(({ hero }, seat) => (hero ? findName(catalog.heroes, hero) : ["Hero", "Partner"][seat]));

const sumXp = (xp = 0) => [xp].flat().reduce((sum, each) => sum + each, 0);

/** Returns the table as it stands now or, until the solver has said, as it is stored. */
export function getShownTable(sitting) {
  sitting.look();
  return sitting.lastTurn?.now ?? sitting.doc.table ?? {};
}

function counterView(name, label, value, most = undefined) {
  const figure = h("b", icon(name), value ?? "–", most !== undefined && h("small", `/${most}`));
  return h(
    "span.gauge",
    { key: label, class: name === "damage" && value <= 2 && "low" },
    figure,
    " ",
    h("span", label),
    " ",
  );
}

function listCounters(table, catalog) {
  const names = listHeroNames(table, catalog);
  const boss = findEntry(catalog.bosses, table.boss);
  const health = (hero, seat) =>
    table.partner
      ? counterView("damage", names[seat], hero.health)
      : counterView("damage", "health", hero.health, hero.max_health);
  return [
    listSeats(table).map(health),
    counterView("tokens", table.tokens === 1 ? "potion" : "potions", table.tokens ?? 0),
    boss
      ? counterView("hits", "on boss", table.boss_damage ?? 0, boss.data.health)
      : table.deck === 0
        ? counterView("stairs", "on stairs", table.stairs ?? 0)
        : counterView("deck", "in deck", table.deck),
  ];
}

function describePlace(table, turn, catalog) {
  const xp = `${sumXp(table.xp)}${turn ? `/${turn.xp_needed}` : ""} XP`;
  const place = table.dungeon && (table.boss ? findName(catalog.dungeons, table.dungeon) : `Floor ${table.floor ?? 1}`);
  const skills = (table.skills ?? []).map((id) => findName(catalog.skills, id));
  const parts = table.hero ? [place, `Level ${table.level ?? 1}`, !table.boss && xp] : [place, ...skills];
  return parts.filter(Boolean).join(" · ") || "Hero, skills, dungeon";
}

export function statusView(sitting, catalog) {
  const table = getShownTable(sitting);
  const who = table.hero || table.partner ? listHeroNames(table, catalog).join(" & ") : "Your party";
  const opener = (label, dialog, props) =>
    button(label, () => openDialog(dialog), { "aria-haspopup": "dialog", ...props });
  const party = [
    h("span.sr-only", "Party: "),
    h("b", h("span", who), icon("edit")),
    " ",
    h("small", describePlace(table, sitting.lastTurn, catalog)),
  ];
  return h(
    "div.status",
    opener(party, sitting.isGame ? "heroes" : "party", { class: "party" }),
    opener([h("span.sr-only", "Counters: "), listCounters(table, catalog)], sitting.isGame ? "heroes" : "counters", {
      class: "gauges",
    }),
  );
}
