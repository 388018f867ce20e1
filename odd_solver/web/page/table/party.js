// The party's summary and its dialog: heroes, skills, potions, the dungeon, and the user's card file.

import { findEntry, getCardFile, listHeroes, toChoices, useCardFile } from "../core/catalog.js";
import { FOCUS_FALLBACK, h, redraw } from "../core/dom.js";
import { button, checklist, filePicker, options, radioGroup, select, stepper } from "../parts/controls.js";
import { formatCount } from "../parts/figures.js";
import { icon } from "../parts/icons.js";
import { NO_PARTY, updateState } from "./address.js";

let editing = false;
let fileError = "";

const updateParty = (changes) => updateState(changes, "party");
const makeSetter = (field) => (value) => updateParty({ [field]: value });

function showEditor(open) {
  editing = open;
  fileError = "";
  redraw();
}

function summarizeParty(state, catalog) {
  const named = (entries, id) => id && (findEntry(entries, id)?.name ?? id);
  const heroes = [state.hero, state.partner]
    .map((id) => named(catalog.heroes, id))
    .filter(Boolean)
    .join(" and ");
  const skills = [...state.skills, ...(state.partner ? state.partner_skills : [])];
  const parts = [
    heroes,
    skills.length > 1 ? formatCount(skills.length, "skill") : named(catalog.skills, skills[0]),
    state.tokens && formatCount(state.tokens, "potion"),
    state.life && `${state.life} health`,
    state.dungeon && `${named(catalog.dungeons, state.dungeon)}, floor ${state.floor}`,
  ];
  return parts.filter(Boolean).join(" · ") || "Add your hero, skills and dungeon";
}

function heroFields(state, catalog) {
  const listed = (none, entries) => options([["", none], ...toChoices(entries)]);
  const setPartner = (partner) =>
    updateParty({
      partner,
      hand: "",
      partner_hand: "",
      roll: state.roll.filter((each) => partner || !each.startsWith("p")),
    });
  return h(
    "div.pair",
    select("Hero", listed("Any hero", listHeroes(catalog, state.partner ? "duo" : "solo")), state.hero, (hero) =>
      updateParty({ hero, hand: "" }),
    ),
    select("Partner", listed("None", listHeroes(catalog, "duo")), state.partner, setPartner),
  );
}

function dungeonFields(state, catalog) {
  const floorsOf = (id) => findEntry(catalog.dungeons, id)?.data.floors ?? [];
  const floors = floorsOf(state.dungeon).map((_, index) => [index + 1, index + 1]);
  const setDungeon = (dungeon) => updateParty({ dungeon, floor: Math.min(state.floor, floorsOf(dungeon).length || 1) });
  return h(
    "div.pair",
    select("Dungeon", options([["", "None"], ...toChoices(catalog.dungeons)]), state.dungeon, setDungeon),
    floors.length > 0 && radioGroup("Floor", floors, state.floor, makeSetter("floor")),
  );
}

async function loadCardFile(file) {
  fileError = "";
  await useCardFile(file).catch((error) => (fileError = `${file.name} cannot be loaded. ${error.message}`));
  redraw();
}

function cardFileField() {
  const own = getCardFile();
  return h(
    "div.field",
    h("span", "Your own cards"),
    h(
      "div.row",
      filePicker("Load a card file", ".toml,.json,.txt", loadCardFile),
      own && button(`Remove ${own.name}`, () => loadCardFile(null)),
    ),
    fileError && h("p.failure", { role: "alert" }, fileError),
  );
}

function editorDialog(state, catalog) {
  const close = (event) => event.target.closest("dialog").close();
  return h(
    "dialog",
    { "aria-labelledby": "party-title", mounted: (dialog) => dialog.showModal(), onclose: () => showEditor(false) },
    h("header.spread", h("h2", { id: "party-title" }, "Your party"), button("Done", close, { class: "primary" })),
    h(
      "div.stack",
      FOCUS_FALLBACK,
      heroFields(state, catalog),
      dungeonFields(state, catalog),
      checklist("Skills", catalog.skills, state.skills, makeSetter("skills")),
      state.partner &&
        checklist("Partner's skills", catalog.skills, state.partner_skills, makeSetter("partner_skills")),
      checklist("Potion types", catalog.potions, state.potions, makeSetter("potions")),
      h(
        "div.pair",
        stepper("Potion tokens", state.tokens, 20, makeSetter("tokens")),
        stepper("Health left", state.life, 99, makeSetter("life"), { zero: "any" }),
        stepper("Dice still stored", state.stored, 6, makeSetter("stored")),
      ),
      cardFileField(),
      h(
        "div.row",
        button("Forget this party", () => updateParty(NO_PARTY)),
      ),
    ),
  );
}

export function partyView(state, catalog) {
  const label = [
    icon("party"),
    h("span.sr-only", "Party: "),
    h("span.summary", summarizeParty(state, catalog)),
    h("b", " Edit"),
  ];
  return [
    button(label, () => showEditor(true), { class: "party", "aria-haspopup": "dialog" }),
    editing && editorDialog(state, catalog),
  ];
}
