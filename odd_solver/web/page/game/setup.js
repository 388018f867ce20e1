// Starting a game, or opening a save.

import { findEntry, listHeroes, queryCatalog, toChoices } from "../core/catalog.js";
import { FOCUS_FALLBACK, h, redraw } from "../core/dom.js";
import { attempt, isBusy } from "../core/notice.js";
import { button, errorView, filePicker, options, radioGroup, select, waitingView } from "../parts/controls.js";
import { importSave, startGame } from "./session.js";

const TIERS = ["novice", "standard", "veteran", "fearless"].map((id) => [id, id[0].toUpperCase() + id.slice(1)]);
const SOURCES = [
  [false, ["On this page", h("small", " It rolls and deals")]],
  [true, ["On my table", h("small", " I tell it what comes up")]],
];

const form = { hero: "warrior", partner: "", dungeon: "dragons-cave", tier: "standard", real: false };

const makeSetter = (field) => (value) => {
  form[field] = value;
  redraw();
};

function fieldsView(catalog) {
  const heroes = listHeroes(catalog, form.partner ? "duo" : "solo");
  if (!findEntry(heroes, form.hero)) form.hero = heroes[0].id;
  if (!findEntry(catalog.dungeons, form.dungeon)) form.dungeon = catalog.dungeons[0].id;
  return h(
    "div.pair",
    select("Hero", options(toChoices(heroes)), form.hero, makeSetter("hero")),
    select(
      "Partner",
      options([["", "None"], ...toChoices(listHeroes(catalog, "duo"))]),
      form.partner,
      makeSetter("partner"),
    ),
    select("Dungeon", options(toChoices(catalog.dungeons)), form.dungeon, makeSetter("dungeon")),
    select("Difficulty", options(TIERS), form.tier, makeSetter("tier")),
  );
}

/** `close` is called once the game has started. `replaces` is true if it will overwrite a stored game. */
export function setupView(close, replaces) {
  const { latest: catalog, error } = queryCatalog();
  if (!catalog) return error ? errorView(error) : waitingView("Fetching the cards…");
  const setup = () => ({ heroes: [form.hero, form.partner].filter(Boolean), dungeon: form.dungeon, tier: form.tier });
  const start = () => attempt(() => startGame(setup(), form.real).then(close));
  const load = (file) => attempt(() => importSave(file, form.real).then(close), `${file.name} cannot be opened.`);
  return h(
    "section.panel.stack",
    FOCUS_FALLBACK,
    h("h2", "New game"),
    fieldsView(catalog),
    radioGroup("Dice and cards", SOURCES, form.real, makeSetter("real")),
    replaces && h("p.muted", "This takes the place of the game that is stored here."),
    h(
      "div.row",
      button("Start", start, { class: "primary", off: isBusy() }),
      filePicker("Open a save", ".json", load),
      replaces && button("Cancel", close),
    ),
  );
}
