// The game tab.

import { catalogQuery } from "../core/catalog.js";
import { h, HAVEN, inView, redraw } from "../core/dom.js";
import { announce, busy } from "../core/notice.js";
import { button, waiting } from "../parts/controls.js";
import { withDice } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { hintsView } from "./hints.js";
import { exportSave, lastMove, resume, session, undo } from "./session.js";
import { setupView } from "./setup.js";
import { counters, standing } from "./status.js";
import { turnView } from "./turn.js";

const RECENT = 4;

const shown = { setup: false, hints: false };

const show = (changes) => () => {
  Object.assign(shown, changes);
  redraw();
};

const events = (played) => played.map(({ text }) => h("li", withDice(text)));

function turnPanel(game, catalog) {
  const { view, played } = game;
  const deciding = typeof game.to_move === "number";
  const recent = played.slice(Math.max(lastMove(game), played.length - RECENT, 0));
  if (!shown.hints) announce([...recent.map(({ text }) => `${text}.`), view.prompt].join(" "));
  return h(
    "section.panel.stack.turn",
    { "aria-label": "Your turn", "aria-busy": busy(), ...HAVEN },
    counters(view),
    h("ul.lines.recent", { "aria-label": "Just now" }, events(recent)),
    h(
      "div.spread.asking",
      h(
        "h2",
        { key: view.phase, mounted: inView, class: game.to_move === "over" && `ending ${view.phase}` },
        view.roll ? "Roll your dice." : view.prompt,
      ),
      h(
        "div.row",
        button([icon("undo"), "Undo"], undo, { off: busy() || lastMove(game) < 0 }),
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

function unopened(error) {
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
  const { loading, game, error } = session();
  if (loading) return h("main.single", waiting("Opening your game…"));
  if (shown.setup || !(game || error))
    return h("main.single", setupView(show({ setup: false }), Boolean(game || error)));
  if (error) return h("main.single", unopened(error));
  const catalog = catalogQuery(game.state.cards ?? null).reply;
  return h("main.game", turnPanel(game, catalog), h("div.stack", standing(game.view, catalog), recordPanel(game)));
}
