// The menu: a new game, saves, the campaign, the user's own cards, and the theme.

import { getCardFile, setCardFile } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { downloadJson, readFile } from "../core/files.js";
import { attempt, notify } from "../core/notice.js";
import { changeSetting, getSetting } from "../core/settings.js";
import { loadRecord } from "../core/storage.js";
import { button, filePicker, radioGroup, section } from "../parts/controls.js";
import { DEALERS, openSetup, saveOpener } from "../screens/setup.js";
import { closeDialog, openDialog } from "../state/route.js";

const THEMES = [
  ["", "Automatic"],
  ["light", "Light"],
  ["dark", "Dark"],
];

const listNames = (cards) => Object.values(cards ?? {}).flatMap((entries) => (Array.isArray(entries) ? entries : []));

/** Adds a file's cards to those that are loaded, as a second `--cards` does, and says what it has replaced. */
async function addCardFile(file) {
  const old = getCardFile();
  const { data, notes } = await readFile(file, "cards", old?.data);
  const kept = new Set(listNames(data).map((entry) => JSON.stringify(entry)));
  const replaced = listNames(old?.data).filter((entry) => !kept.has(JSON.stringify(entry)));
  const names = new Set([...(old?.name.split(" + ") ?? []), file.name]);
  setCardFile({ name: [...names].join(" + "), data });
  const clash = replaced.length ? ` It replaces ${replaced.map(({ name }) => name).join(", ")}.` : "";
  notify([old ? `${file.name} is added to ${old.name}.${clash}` : `${file.name} is loaded.`, ...notes].join(" "));
}

function ownCardsView(sitting) {
  const own = getCardFile();
  const add = (file) => attempt(() => addCardFile(file), `${file.name} cannot be loaded.`);
  return section(
    "Your own cards",
    h(
      "div.row",
      filePicker(own ? "Add a card file" : "Load a card file", ".toml,.json,.txt", add),
      own && button(`Remove ${own.name}`, () => setCardFile(null)),
    ),
    (sitting.isLink || (sitting.isGame && sitting.doc)) &&
      h("p.muted", `This ${sitting.isLink ? "link" : "game"} keeps the cards that it began with.`),
  );
}

export function menuDialog(sitting) {
  const closeAnd = (action) => () => {
    closeDialog();
    action();
  };
  const oldSave = loadRecord("old-save");
  const hasGame = sitting.isGame && sitting.doc;
  const body = [
    h(
      "div.pair",
      button(
        "New game",
        closeAnd(() => openSetup(sitting)),
      ),
      button("Campaign sheets", () => openDialog("campaign")),
      !sitting.isGame &&
        button(
          "Clear the table",
          closeAnd(() => sitting.clear()),
        ),
      hasGame && button("All that happened", () => openDialog("history")),
      hasGame && button("Download the save", () => sitting.download()),
      hasGame &&
        oldSave &&
        button("Download the save from before the correction", () => downloadJson("odd-solver-old-game.json", oldSave)),
      sitting.isGame && saveOpener(sitting, () => Object.assign(sitting, { isSettingUp: false }) && closeDialog()),
    ),
    hasGame && radioGroup("Dice and cards", DEALERS, !sitting.isDealt, (isReal) => sitting.switchDealer(isReal)),
    ownCardsView(sitting),
    radioGroup("Theme", THEMES, getSetting("theme"), (theme) => changeSetting("theme", theme)),
    h(
      "p.muted",
      "odd-solver is a fan project for the board game One Deck Dungeon. Your table and your game are stored in this browser.",
    ),
  ];
  return { title: "Menu", body };
}
