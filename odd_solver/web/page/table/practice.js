// "Let me try": the player spends the dice herself, with hints if she wants them, and is graded.

import { call, query, TIME_LIMIT } from "../core/api.js";
import { h, redraw, scrollIntoView } from "../core/dom.js";
import { announce, attempt, isBusy } from "../core/notice.js";
import { button, errorView, section, waitingView } from "../parts/controls.js";
import { sentenceWithDice } from "../parts/dice.js";
import { describeOutcome, formatNumber, outcomeView } from "../parts/figures.js";
import { icon } from "../parts/icons.js";
import { rollPrompt } from "../parts/roll-prompt.js";
import { stepList } from "../parts/steps.js";
import { workbenchView } from "../parts/workbench.js";
import { getState, updateState } from "./address.js";
import { planBody } from "./plan.js";
import { refusalView } from "./placeholders.js";

const REVEALS = ["whether", "first", "all"];
const HINT_LABELS = ["Hint", "First move", "Whole plan", "Whole plan"];

// How many hints the player has asked for, and whether she asked for a grade. A new step resets both.
let asked = { key: null, hints: 0, grade: false };

function ask(changes) {
  Object.assign(asked, changes);
  redraw();
}

/** Adds a step if the server finds it legal, and if the state has not changed while the server was asked. */
function play(state, position, step) {
  const steps = [...state.steps, step];
  attempt(async () => {
    await call("page.table", { position: { ...position, played: steps } });
    if (getState() === state) updateState({ steps }, "steps");
  });
}

function hintView(request) {
  const { reply, error } = query("hint", "hint", { ...request, reveal: REVEALS[asked.hints - 1] });
  if (!reply) return error ? errorView(error) : waitingView("Thinking…");
  announce(reply.text);
  const moves = reply.plan && [...(reply.undo ? [reply.text.split(". ")[0]] : []), ...reply.plan.words];
  return h(
    "div.advice",
    { role: "note", "aria-label": "Hint", mounted: scrollIntoView },
    moves ? stepList(moves) : sentenceWithDice(reply.text),
  );
}

function gradeView(request, onBoss) {
  const { reply, error } = query("grade", "check", request);
  if (!reply) return error ? errorView(error) : waitingView("Grading…");
  const isBest = reply.loss <= 0;
  const title = isBest
    ? reply.proved
      ? "Perfect: no plan is better"
      : "No better plan was found in time"
    : "There is a better plan";
  const line = (name, plan) => h("div", h("dt", name), h("dd", outcomeView(plan, onBoss)));
  const loss = isBest ? "" : `: they cost ${formatNumber(reply.loss)} points`;
  const hasRolled = request.steps.some((step) => step.do === "rolled");
  announce(`${title}.`);
  return h(
    "section.advice.stack",
    { class: isBest && "perfect", "aria-label": "Grade", mounted: scrollIntoView },
    h("h2", isBest && icon("done"), title),
    h("dl.scores", line("Yours", reply), !isBest && line(reply.best.roll ? "Best, on average" : "Best", reply.best)),
    hasRolled && h("p.muted", `The grade is for your choices and leaves luck aside${loss}.`),
    !isBest && h("details", h("summary", "Show the best plan"), h("div.stack", planBody(reply.best))),
  );
}

function controlsView(state, off, rolling) {
  const hinted = () => ask({ hints: asked.hints + 1, grade: false });
  return h(
    "div.row.fill",
    button([icon("undo"), "Undo"], () => updateState({ steps: state.steps.slice(0, -1) }, "steps"), {
      off: off || !state.steps.length,
    }),
    button([icon("hint"), HINT_LABELS[asked.hints]], hinted, { off: off || rolling || asked.hints === REVEALS.length }),
    button("Grade me", () => ask({ grade: true, hints: 0 }), { class: "primary", off: off || rolling }),
  );
}

export function practiceView(state, position) {
  const source = { position: { ...position, played: state.steps } };
  const table = query("table", "page.table", source);
  if (table.error) return refusalView(table.error);
  if (!table.latest) return waitingView("Laying out the card…");
  if (asked.key !== table.key) asked = { key: table.key, hints: 0, grade: false };
  const { roll, outcome, played, rules } = table.latest;
  const request = { ...position, steps: state.steps, time_limit: TIME_LIMIT };
  const onBoss = Boolean(state.boss);
  const off = table.pending || isBusy();
  const step = (made) => play(state, position, made);
  if (outcome && !asked.hints && !asked.grade) announce(`If you stop here: ${describeOutcome(outcome, onBoss)}.`);
  return h(
    "div.stack",
    outcome && h("h2.verdict", h("small", "If you stop here "), outcomeView(outcome, onBoss)),
    roll ? rollPrompt(roll, table.key, step, off) : workbenchView(table, source, step),
    controlsView(state, off, Boolean(roll)),
    asked.hints > 0 && hintView(request),
    asked.grade && gradeView(request, onBoss),
    played.length > 0 && section("Your steps", stepList(played)),
    rules && h("p.muted", rules),
  );
}
