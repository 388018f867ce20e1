// The game tab.

import { queryCatalog } from "../core/catalog.js";
import { FOCUS_FALLBACK, h, redraw, scrollIntoView } from "../core/dom.js";
import { announce, isBusy } from "../core/notice.js";
import { button, waitingView } from "../parts/controls.js";
import { sentenceWithDice } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { hintsView } from "./hints.js";
import { exportSave, findLastMove, getSession, resume, undo } from "./session.js";
import { setupView } from "./setup.js";
import { countersView, statusView } from "./status.js";
import { turnView } from "./turn.js";

const MAX_RECENT_EVENTS = 4;

const shown = { setup: false, hints: false };

const show = (changes) => () => {
  Object.assign(shown, changes);
  redraw();
};

const eventItems = (played) => played.map(({ text }) => h("li", sentenceWithDice(text)));

function turnPanel(game, catalog) {
  const { view, played } = game;
  const deciding = typeof game.to_move === "number";
  const recent = played.slice(Math.max(findLastMove(game), played.length - MAX_RECENT_EVENTS, 0));
  if (!shown.hints) announce([...recent.map(({ text }) => `${text}.`), view.prompt].join(" "));
  return h(
    "section.panel.stack.turn",
    { "aria-label": "Your turn", "aria-busy": isBusy(), ...FOCUS_FALLBACK },
    countersView(view),
    h("ul.lines.recent", { "aria-label": "Just now" }, eventItems(recent)),
    h(
      "div.spread.asking",
      h(
        "h2",
        { key: view.phase, mounted: scrollIntoView, class: game.to_move === "over" && `ending ${view.phase}` },
        view.roll ? "Roll your dice." : view.prompt,
      ),
      h(
        "div.row",
        button([icon("undo"), "Undo"], undo, { off: isBusy() || findLastMove(game) < 0 }),
        game.to_move === "over"
          ? button("Play again", show({ setup: true }), { class: "primary" })
          : button([icon("hint"), "Hints"], show({ hints: !shown.hints }), {
              "aria-pressed": shown.hints,
              off: !deciding,
            }),
      ),
    ),
    shown.hints && deciding && hintsView(game),
    turnView(game, catalog),
  );
}

function recordPanel({ played }) {
  return h(
    "section.panel.stack",
    { "aria-label": "Record" },
    h(
      "details",
      h("summary", `All that happened (${played.length})`),
      h(
        "ol.lines",
        played.map(({ text }) => h("li", text)),
      ),
    ),
    h("div.row", button("Download the save", exportSave), button("New game", show({ setup: true }))),
  );
}

function loadErrorView(error) {
  return h(
    "div.failure",
    { role: "alert" },
    h("p", `The stored game cannot be opened. ${error.message}`),
    h(
      "div.row",
      button("Try again", resume),
      button("Download it", exportSave),
      button("New game", show({ setup: true })),
    ),
  );
}

export function gameView() {
  const { loading, game, error } = getSession();
  if (loading) return h("main.single", waitingView("Opening your game…"));
  if (shown.setup || !(game || error))
    return h("main.single", setupView(show({ setup: false }), Boolean(game || error)));
  if (error) return h("main.single", loadErrorView(error));
  const catalog = queryCatalog(game.state.cards ?? null).reply;
  return h("main.game", turnPanel(game, catalog), h("div.stack", statusView(game.view, catalog), recordPanel(game)));
}
