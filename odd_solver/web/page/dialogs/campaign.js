// A hero's campaign sheet: its marks and talents, and its file.

import { findEntry, findName, getCardFile, setCardFile, toChoices } from "../core/catalog.js";
import { call } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { downloadJson, readFile } from "../core/files.js";
import { attempt, isBusy } from "../core/notice.js";
import { button, errorView, filePicker, section, select, waitingView } from "../parts/controls.js";
import { textWithDice } from "../parts/dice.js";
import { formatCount } from "../parts/figures.js";
import { getChosenHero } from "../screens/setup.js";
import { listSeats } from "../screens/status.js";
import { closeDialog } from "../state/route.js";
import { changeSheet, getSheet, querySheet, storeSheet } from "../state/sheets.js";

let chosenHero = null;
// A sheet from a file that would take the place of a stored one, until the player has agreed.
let offered = null;
// The sheets from before each mark that was placed since the page was opened.
const earlier = [];

function keepSheet(sheet) {
  offered = null;
  chosenHero = sheet.hero;
  if (sheet.cards && !getCardFile()) setCardFile({ name: "the sheet's cards", data: sheet.cards });
  storeSheet(sheet);
}

async function openSheet(file) {
  const { sheet } = await call("page.sheet", { sheet: (await readFile(file, "sheet")).data });
  const stored = getSheet(sheet.hero);
  if (stored && JSON.stringify(stored) !== JSON.stringify(sheet)) offered = sheet;
  else keepSheet(sheet);
}

function offerView(catalog) {
  const decline = () => {
    offered = null;
    redraw();
  };
  const games = (sheet) => formatCount(sheet.games?.length ?? 0, "game");
  const question = `The ${findName(catalog.heroes, offered.hero)} has a sheet here already, with ${games(getSheet(offered.hero))}. The file's has ${games(offered)}.`;
  return h(
    "div.failure",
    { role: "alert" },
    h("p", question),
    h(
      "div.row",
      button("Use the file's", () => keepSheet(offered)),
      button("Keep mine", decline),
    ),
  );
}

function talentView(hero, { id, name, text, spaces, marks, can_mark: canMark }) {
  const sum = (counts) => counts.reduce((total, each) => total + each, 0);
  const draw = (count, kind) =>
    Array.from({ length: count }, (_, place) =>
      h("i", { class: `kind-${kind + 1}${place < marks[kind] ? " marked" : ""}` }),
    );
  const mark = () =>
    attempt(async () => {
      const before = getSheet(hero);
      await changeSheet(hero, { mark: id });
      earlier.push(before);
    });
  return h(
    "li.talent",
    { key: id, class: sum(marks) === sum(spaces) && "earned" },
    h(
      "div",
      h("b", name),
      h("span.spaces", { role: "img", "aria-label": `${sum(marks)} of ${sum(spaces)} marks` }, spaces.map(draw)),
      h("small", textWithDice(text)),
    ),
    canMark && button("Mark", mark, { "aria-label": `Mark ${name}`, held: isBusy() }),
  );
}

/** Gives the hero at the table the talents of one group. If she is not there, she takes the first seat. */
function bringButton(sitting, hero, { name, talents }) {
  const bring = () => {
    const seat = listSeats(sitting.doc.table).findIndex((each) => each.hero === hero);
    const unhurt = { health: undefined, max_health: undefined };
    if (seat < 0) sitting.edit({ hero, talents, ...unhurt, dice: undefined, stored: undefined }, { actions: [] });
    else sitting.editHero(seat, { talents, max_health: undefined });
    closeDialog();
  };
  return button(`Bring the ${name} talents to the table`, bring);
}

function sheetView(sitting, hero, { sheet, talents, groups, unplaced }) {
  const byGroup = [...Map.groupBy(talents, (talent) => talent.group)];
  const takeBack =
    earlier.at(-1)?.id === sheet.id && button("Take the last mark back", () => storeSheet(earlier.pop()));
  return [
    h(
      "p",
      `${formatCount(sheet.games?.length ?? 0, "game")} played. `,
      h("b", `${formatCount(unplaced, "mark")} to place.`),
    ),
    h(
      "div.row",
      !sitting.isGame && !sitting.isSettingUp && groups.map((group) => bringButton(sitting, hero, group)),
      takeBack,
    ),
    byGroup.map(([group, own]) =>
      section(
        group,
        h(
          "ul.stack",
          own.map((talent) => talentView(hero, talent)),
        ),
      ),
    ),
    h(
      "p.muted",
      "A square takes any mark, a diamond one from a dungeon of difficulty 2 or 3, and a circle one of difficulty 3.",
    ),
  ];
}

export function campaignDialog(sitting, catalog) {
  const usual = sitting.isSettingUp || !sitting.doc ? getChosenHero() : sitting.lastTurn?.now.hero;
  const { id: hero, name } = findEntry(catalog.heroes, chosenHero ?? usual) ?? catalog.heroes[0];
  const found = querySheet(hero);
  const choose = (id) => {
    chosenHero = id;
    redraw();
  };
  const none = h(
    "p.muted",
    `The ${name} has no sheet here. If yours is on paper, you can simply tick her talents in the party or in a new game.`,
  );
  const body = [
    select("Hero", toChoices(catalog.heroes), hero, choose),
    h(
      "div.row",
      found
        ? button("Download the sheet", () => downloadJson(`${hero}.json`, getSheet(hero)))
        : button("Start a sheet", () => attempt(() => changeSheet(hero, { cards: getCardFile()?.data }))),
      filePicker("Open a sheet", ".json", (file) => attempt(() => openSheet(file), `${file.name} cannot be opened.`)),
    ),
    offered && offerView(catalog),
    !found
      ? none
      : found.latest
        ? sheetView(sitting, hero, found.latest)
        : found.error
          ? errorView(found.error)
          : waitingView("Reading the sheet…"),
  ];
  return { title: "Campaign sheets", body };
}
