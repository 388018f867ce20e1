// What stays the same from roll to roll: heroes, skills, potions, the dungeon, and the user's own cards.

import { choicesOf, entryOf, heroesWith, ownCards, useCardFile } from "../core/catalog.js";
import { h, HAVEN, redraw } from "../core/dom.js";
import { button, checklist, filePicker, options, segments, select, stepper } from "../parts/controls.js";
import { counted } from "../parts/figures.js";
import { icon } from "../parts/icons.js";
import { go, NO_PARTY } from "./address.js";

let editing = false;
let fileFault = "";

const set = (changes) => go(changes, "party");
const setter = (field) => (value) => set({ [field]: value });

function edit(open) {
  editing = open;
  fileFault = "";
  redraw();
}

function summary(now, catalog) {
  const named = (entries, id) => id && (entryOf(entries, id)?.name ?? id);
  const heroes = [now.hero, now.partner]
    .map((id) => named(catalog.heroes, id))
    .filter(Boolean)
    .join(" and ");
  const skills = [...now.skills, ...(now.partner ? now.partner_skills : [])];
  const parts = [
    heroes,
    skills.length > 1 ? counted(skills.length, "skill") : named(catalog.skills, skills[0]),
    now.tokens && counted(now.tokens, "potion"),
    now.life && `${now.life} health`,
    now.dungeon && `${named(catalog.dungeons, now.dungeon)}, floor ${now.floor}`,
  ];
  return parts.filter(Boolean).join(" · ") || "Add your hero, skills and dungeon";
}

function heroFields(now, catalog) {
  const listed = (none, entries) => options([["", none], ...choicesOf(entries)]);
  const setPartner = (partner) =>
    set({ partner, hand: "", partner_hand: "", roll: now.roll.filter((each) => partner || !each.startsWith("p")) });
  return h(
    "div.pair",
    select("Hero", listed("Any hero", heroesWith(catalog, now.partner ? "duo" : "solo")), now.hero, (hero) =>
      set({ hero, hand: "" }),
    ),
    select("Partner", listed("None", heroesWith(catalog, "duo")), now.partner, setPartner),
  );
}

function dungeonFields(now, catalog) {
  const floorsOf = (id) => entryOf(catalog.dungeons, id)?.data.floors ?? [];
  const floors = floorsOf(now.dungeon).map((_, index) => [index + 1, index + 1]);
  const setDungeon = (dungeon) => set({ dungeon, floor: Math.min(now.floor, floorsOf(dungeon).length || 1) });
  return h(
    "div.pair",
    select("Dungeon", options([["", "None"], ...choicesOf(catalog.dungeons)]), now.dungeon, setDungeon),
    floors.length > 0 && segments("Floor", floors, now.floor, setter("floor")),
  );
}

async function takeFile(file) {
  fileFault = "";
  await useCardFile(file).catch((error) => (fileFault = `${file.name} cannot be loaded. ${error.message}`));
  redraw();
}

function cardFile() {
  const own = ownCards();
  return h(
    "div.field",
    h("span", "Your own cards"),
    h(
      "div.row",
      filePicker("Load a card file", ".toml,.json,.txt", takeFile),
      own && button(`Remove ${own.name}`, () => takeFile(null)),
    ),
    fileFault && h("p.failure", { role: "alert" }, fileFault),
  );
}

function editor(now, catalog) {
  const close = (event) => event.target.closest("dialog").close();
  return h(
    "dialog",
    { "aria-labelledby": "party-title", mounted: (dialog) => dialog.showModal(), onclose: () => edit(false) },
    h("header.spread", h("h2", { id: "party-title" }, "Your party"), button("Done", close, { class: "primary" })),
    h(
      "div.stack",
      HAVEN,
      heroFields(now, catalog),
      dungeonFields(now, catalog),
      checklist("Skills", catalog.skills, now.skills, setter("skills")),
      now.partner && checklist("Partner's skills", catalog.skills, now.partner_skills, setter("partner_skills")),
      checklist("Potion types", catalog.potions, now.potions, setter("potions")),
      h(
        "div.pair",
        stepper("Potion tokens", now.tokens, 20, setter("tokens")),
        stepper("Health left", now.life, 99, setter("life"), { zero: "any" }),
        stepper("Dice still stored", now.stored, 6, setter("stored")),
      ),
      cardFile(),
      h(
        "div.row",
        button("Forget this party", () => set(NO_PARTY)),
      ),
    ),
  );
}

export function partyView(now, catalog) {
  const label = [icon("party"), h("span.unseen", "Party: "), h("span.summary", summary(now, catalog)), h("b", " Edit")];
  return [
    button(label, () => edit(true), { class: "party", "aria-haspopup": "dialog" }),
    editing && editor(now, catalog),
  ];
}
