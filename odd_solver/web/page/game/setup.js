// Starting a game, or opening a save.

import { catalogQuery, choicesOf, entryOf, heroesWith } from "../core/catalog.js";
import { h, HAVEN, redraw } from "../core/dom.js";
import { attempt, busy } from "../core/notice.js";
import { button, failure, filePicker, options, segments, select, waiting } from "../parts/controls.js";
import { begin, importSave } from "./session.js";

const TIERS = ["novice", "standard", "veteran", "fearless"].map((id) => [id, id[0].toUpperCase() + id.slice(1)]);
const SOURCES = [
  [false, ["On this page", h("small", " It rolls and deals")]],
  [true, ["On my table", h("small", " I tell it what comes up")]],
];

const form = { hero: "warrior", partner: "", dungeon: "dragons-cave", tier: "standard", real: false };

const setter = (field) => (value) => {
  form[field] = value;
  redraw();
};

function fields(catalog) {
  const heroes = heroesWith(catalog, form.partner ? "duo" : "solo");
  if (!entryOf(heroes, form.hero)) form.hero = heroes[0].id;
  if (!entryOf(catalog.dungeons, form.dungeon)) form.dungeon = catalog.dungeons[0].id;
  return h(
    "div.pair",
    select("Hero", options(choicesOf(heroes)), form.hero, setter("hero")),
    select(
      "Partner",
      options([["", "None"], ...choicesOf(heroesWith(catalog, "duo"))]),
      form.partner,
      setter("partner"),
    ),
    select("Dungeon", options(choicesOf(catalog.dungeons)), form.dungeon, setter("dungeon")),
    select("Difficulty", options(TIERS), form.tier, setter("tier")),
  );
}

/** `close` is called once there is a game to show. `replaces` says that there is one already. */
export function setupView(close, replaces) {
  const { latest: catalog, error } = catalogQuery();
  if (!catalog) return error ? failure(error) : waiting("Fetching the cards…");
  const setup = () => ({ heroes: [form.hero, form.partner].filter(Boolean), dungeon: form.dungeon, tier: form.tier });
  const start = () => attempt(() => begin(setup(), form.real).then(close));
  const load = (file) => attempt(() => importSave(file, form.real).then(close), `${file.name} cannot be opened.`);
  return h(
    "section.panel.stack",
    HAVEN,
    h("h2", "New game"),
    fields(catalog),
    segments("Dice and cards", SOURCES, form.real, setter("real")),
    replaces && h("p.muted", "This takes the place of the game that is stored here."),
    h(
      "div.row",
      button("Start", start, { class: "primary", off: busy() }),
      filePicker("Open a save", ".json", load),
      replaces && button("Cancel", close),
    ),
  );
}
