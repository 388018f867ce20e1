// The cards and bosses, as tiles to tap.

import { h } from "../core/dom.js";
import { isBusy } from "../core/notice.js";
import { BOX_COLORS } from "../parts/board.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

const MAX_SWATCHES = 7;

/** Draws a card's boxes in small, so that the eye finds it by its colours. */
function swatchesView({ boxes, options }) {
  const swatch = ({ color, wide }) => h("i", { class: BOX_COLORS[color] + (wide ? " wide" : "") });
  return h("span.swatches", (boxes ?? options.map(({ box }) => box)).slice(0, MAX_SWATCHES).map(swatch));
}

function cardTile({ id, name, data }, sitting, turn) {
  const door = turn?.doors.find((each) => each.card === id && each.id !== turn.room?.copy?.id);
  const unseen = turn?.unseen.find((each) => each.card === id);
  // The card that a game starts with, and that of a door which was open before the game was joined, are only named.
  const isNamed = turn?.phase === "draw" || (turn?.phase === "door" && !turn.opens_door);
  const onclick = isNamed
    ? () => sitting.play(turn, { do: "reveal", card: unseen.id })
    : () => sitting.face({ card: door?.id ?? id });
  const off = isNamed ? !unseen : sitting.isGame && !door && !(unseen && turn.now.closed > 0);
  const label = [h("b", name), door ? h("small", icon("door"), " open") : swatchesView(data)];
  return button(label, onclick, {
    key: id,
    class: `tile ${data.options ? "peril" : "combat"}${door ? " open" : ""}`,
    off,
    held: isBusy(),
  });
}

function listBosses(sitting, turn, catalog) {
  if (sitting.isGame || turn?.phase === "draw") return [];
  const dungeon = catalog.dungeons.find(({ id }) => id === sitting.doc.table.dungeon);
  return catalog.bosses.filter(({ name }) => !dungeon?.data.boss || dungeon.data.boss === name);
}

export function cardGrid(sitting, turn, catalog) {
  const foesFirst = catalog.cards.toSorted(
    (one, other) => Number("options" in one.data) - Number("options" in other.data),
  );
  const bossTile = ({ id, name }) =>
    button([h("b", name), h("small", icon("hits"), " boss")], () => sitting.face({ boss: id }), {
      key: `boss ${id}`,
      class: "tile boss",
      held: isBusy(),
    });
  return h(
    "div.tiles",
    { role: "group", "aria-label": "Cards" },
    foesFirst.map((card) => cardTile(card, sitting, turn)),
    listBosses(sitting, turn, catalog).map(bossTile),
  );
}
