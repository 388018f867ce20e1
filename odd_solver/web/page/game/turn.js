// What the game waits for now, with a control for each legal action.

import { query } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { busy } from "../core/notice.js";
import { board } from "../parts/board.js";
import { button, failure, options, select, waiting } from "../parts/controls.js";
import { withDice } from "../parts/dice.js";
import { rollPrompt } from "../parts/roll-prompt.js";
import { workbench } from "../parts/workbench.js";
import { atADoor, doorsView } from "./doors.js";
import { play } from "./session.js";

const AT_THE_WORKBENCH = ["select", "place", "trade", "discard", "use"];
const IN_ENCOUNTER = ["prepare", "keep", "dice"];

const press = ({ action, text }, label = withDice(text)) =>
  button(label, () => play(action), {
    key: text,
    off: busy(),
    class: ["gather", "resolve"].includes(action.do) && action.guard !== false && "primary",
  });

const buttons = (choices) =>
  h(
    "div.moves",
    { role: "group", "aria-label": "Actions" },
    choices.map((choice) => press(choice)),
  );

let turnedUp = { state: null, place: "" };

/** Asks which real card came up. */
function cardPrompt({ state, actions }) {
  if (turnedUp.state !== state) turnedUp = { state, place: "" };
  const cards = actions.map(({ text }, place) => [place, text.slice(text.indexOf(": ") + 2)]);
  const choose = (place) => {
    turnedUp.place = place;
    redraw();
  };
  return h(
    "div.ask",
    select(
      "The card",
      options([["", "Choose…"], ...cards.toSorted(([, a], [, b]) => a.localeCompare(b))]),
      turnedUp.place,
      choose,
    ),
    button("Go on", () => play(actions[turnedUp.place].action), { class: "primary", off: busy() || !turnedUp.place }),
  );
}

function chanceStep(game) {
  const { view, actions, state } = game;
  const prompt = view.roll
    ? rollPrompt(view.roll, state, play, busy())
    : view.phase === "time"
      ? buttons(actions)
      : cardPrompt(game);
  return [
    prompt,
    h(
      "div.row",
      button("Leave this one to the page", () => play(null), { class: "quiet", off: busy() }),
    ),
  ];
}

function encounter({ state, view, actions }) {
  const table = query("encounter", "page.table", { state });
  if (!table.latest) return table.error ? failure(table.error) : waiting("Laying out the card…");
  const { name, rules, boxes } = table.latest;
  const rest = buttons(actions.filter(({ action }) => !AT_THE_WORKBENCH.includes(action.do)));
  return [
    h("div", h("h3.room", name), rules && h("p.muted", rules)),
    view.phase === "dice" ? [workbench(table, { state }, play), rest] : [rest, board(boxes)],
  ];
}

export function turnView(game, catalog) {
  if (game.to_move === "over") return null;
  if (game.to_move === "chance") return chanceStep(game);
  if (IN_ENCOUNTER.includes(game.view.phase)) return encounter(game);
  return [buttons(game.actions.filter((choice) => !atADoor(choice))), doorsView(game, catalog, press)];
}
