// The screen at the end of a game, from which the result goes on the heroes' campaign sheets.

import { findName } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { announce, attempt, isBusy } from "../core/notice.js";
import { drawing } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { openDialog } from "../state/route.js";
import { changeSheet, getSheet } from "../state/sheets.js";
import { newsView } from "./news.js";
import { openSetup } from "./setup.js";
import { listSeats } from "./status.js";

function recordButton(sitting, turn, hero, catalog) {
  const name = findName(catalog.heroes, hero);
  const id = sitting.doc.save?.start.campaign?.id ?? `page-${sitting.doc.id}`;
  if (getSheet(hero).games?.some((game) => game.id === id))
    return button(`Place the ${name}'s marks`, () => openDialog("campaign"), { key: hero });
  const record = { ...turn.end, id, tier: turn.now.tier ?? sitting.doc.tier };
  const save = () => attempt(() => changeSheet(hero, { record, cards: sitting.cards }));
  return button(`Record it on the ${name}'s sheet`, save, { key: hero, held: isBusy() });
}

export function endingScreen(sitting, turn, catalog) {
  const { won, dungeon } = turn.end;
  const campaigners = dungeon && !sitting.isLink ? listSeats(turn.now).filter(({ hero }) => getSheet(hero)) : [];
  announce([...turn.events, turn.prompt].join(" "));
  const body = [
    newsView(turn.events),
    h(
      "div.scene",
      drawing(won ? "won" : "lost"),
      h("h2.title", won ? "Victory!" : "Defeat"),
      h("p", turn.prompt),
      campaigners.map(({ hero }) => recordButton(sitting, turn, hero, catalog)),
    ),
  ];
  return { name: "ending", body, main: { label: "New game", onclick: () => openSetup(sitting) } };
}
