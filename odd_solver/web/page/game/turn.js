// The current decision or chance step, with a control for each legal action.

import { query } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { isBusy } from "../core/notice.js";
import { boardView } from "../parts/board.js";
import { button, errorView, options, select, waitingView } from "../parts/controls.js";
import { sentenceWithDice } from "../parts/dice.js";
import { rollPrompt } from "../parts/roll-prompt.js";
import { workbenchView } from "../parts/workbench.js";
import { belongsToDoor, doorsView } from "./doors.js";
import { play } from "./session.js";

const WORKBENCH_ACTIONS = ["select", "place", "trade", "discard", "use"];
const ENCOUNTER_PHASES = ["prepare", "keep", "dice"];

const actionButton = ({ action, text }, label = sentenceWithDice(text)) =>
  button(label, () => play(action), {
    key: text,
    off: isBusy(),
    class: ["gather", "resolve"].includes(action.do) && action.guard !== false && "primary",
  });

const actionButtons = (choices) =>
  h(
    "div.moves",
    { role: "group", "aria-label": "Actions" },
    choices.map((choice) => actionButton(choice)),
  );

let chosenCard = { state: null, place: "" };

/** Asks which card the player turned up at her table. */
function cardPrompt({ state, actions }) {
  if (chosenCard.state !== state) chosenCard = { state, place: "" };
  const cards = actions.map(({ text }, place) => [place, text.slice(text.indexOf(": ") + 2)]);
  const choose = (place) => {
    chosenCard.place = place;
    redraw();
  };
  return h(
    "div.ask",
    select(
      "The card",
      options([["", "Choose…"], ...cards.toSorted(([, a], [, b]) => a.localeCompare(b))]),
      chosenCard.place,
      choose,
    ),
    button("Go on", () => play(actions[chosenCard.place].action), {
      class: "primary",
      off: isBusy() || !chosenCard.place,
    }),
  );
}

function chanceView(game) {
  const { view, actions, state } = game;
  const prompt = view.roll
    ? rollPrompt(view.roll, state, play, isBusy())
    : view.phase === "time"
      ? actionButtons(actions)
      : cardPrompt(game);
  return [
    prompt,
    h(
      "div.row",
      button("Leave this one to the page", () => play(null), { class: "quiet", off: isBusy() }),
    ),
  ];
}

function encounterView({ state, view, actions }) {
  const table = query("encounter", "page.table", { state });
  if (!table.latest) return table.error ? errorView(table.error) : waitingView("Laying out the card…");
  const { name, rules, boxes } = table.latest;
  const rest = actionButtons(actions.filter(({ action }) => !WORKBENCH_ACTIONS.includes(action.do)));
  return [
    h("div", h("h3.room", name), rules && h("p.muted", rules)),
    view.phase === "dice" ? [workbenchView(table, { state }, play), rest] : [rest, boardView(boxes)],
  ];
}

export function turnView(game, catalog) {
  if (game.to_move === "over") return null;
  if (game.to_move === "chance") return chanceView(game);
  if (ENCOUNTER_PHASES.includes(game.view.phase)) return encounterView(game);
  return [
    actionButtons(game.actions.filter((choice) => !belongsToDoor(choice))),
    doorsView(game, catalog, actionButton),
  ];
}
