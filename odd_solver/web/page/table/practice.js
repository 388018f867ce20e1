// "Let me try": the player spends the dice herself, with hints if she wants them, and is graded.

import { call, query, TIME_LIMIT } from "../core/api.js";
import { h, inView, redraw } from "../core/dom.js";
import { announce, attempt, busy } from "../core/notice.js";
import { button, failure, section, waiting } from "../parts/controls.js";
import { withDice } from "../parts/dice.js";
import { figures, number, outcomeText } from "../parts/figures.js";
import { icon } from "../parts/icons.js";
import { rollPrompt } from "../parts/roll-prompt.js";
import { stepList } from "../parts/steps.js";
import { workbench } from "../parts/workbench.js";
import { current, go } from "./address.js";
import { planBody } from "./plan.js";
import { refusal } from "./waiting.js";

const REVEALS = ["whether", "first", "all"];
const HINT_LABELS = ["Hint", "First move", "Whole plan", "Whole plan"];

let asked = { key: null, hints: 0, grade: false }; // What the player has asked about these very steps.

function ask(changes) {
  Object.assign(asked, changes);
  redraw();
}

/** Keeps a step if the referee allows it, and if the table has not changed meanwhile. */
function play(now, position, step) {
  const steps = [...now.steps, step];
  attempt(async () => {
    await call("page.table", { position: { ...position, played: steps } });
    if (current() === now) go({ steps }, "steps");
  });
}

function hint(request) {
  const { reply, error } = query("hint", "hint", { ...request, reveal: REVEALS[asked.hints - 1] });
  if (!reply) return error ? failure(error) : waiting("Thinking…");
  announce(reply.text);
  const moves = reply.plan && [...(reply.undo ? [reply.text.split(". ")[0]] : []), ...reply.plan.words];
  return h(
    "div.advice",
    { role: "note", "aria-label": "Hint", mounted: inView },
    moves ? stepList(moves) : withDice(reply.text),
  );
}

function grade(request, onBoss) {
  const { reply, error } = query("grade", "check", request);
  if (!reply) return error ? failure(error) : waiting("Grading…");
  const sound = reply.loss <= 0;
  const title = sound
    ? reply.proved
      ? "Perfect: no plan is better"
      : "No better plan was found in time"
    : "There is a better plan";
  const line = (name, plan) => h("div", h("dt", name), h("dd", figures(plan, onBoss)));
  const lucky = request.steps.some((step) => step.do === "rolled");
  announce(`${title}.`);
  return h(
    "section.advice.stack",
    { class: sound && "sound", "aria-label": "Grade", mounted: inView },
    h("h2", sound && icon("done"), title),
    h("dl.scores", line("Yours", reply), !sound && line(reply.best.roll ? "Best, on average" : "Best", reply.best)),
    lucky &&
      h(
        "p.muted",
        `The grade is for your choices and leaves luck aside${sound ? "" : `: they cost ${number(reply.loss)} points`}.`,
      ),
    !sound && h("details", h("summary", "Show the best plan"), h("div.stack", planBody(reply.best))),
  );
}

function controls(now, off, rolling) {
  const hinted = () => ask({ hints: asked.hints + 1, grade: false });
  return h(
    "div.row.fill",
    button([icon("undo"), "Undo"], () => go({ steps: now.steps.slice(0, -1) }, "steps"), {
      off: off || !now.steps.length,
    }),
    button([icon("hint"), HINT_LABELS[asked.hints]], hinted, { off: off || rolling || asked.hints === REVEALS.length }),
    button("Grade me", () => ask({ grade: true, hints: 0 }), { class: "primary", off: off || rolling }),
  );
}

export function practiceView(now, position) {
  const source = { position: { ...position, played: now.steps } };
  const table = query("table", "page.table", source);
  if (table.error) return refusal(table.error);
  if (!table.latest) return waiting("Laying out the card…");
  if (asked.key !== table.key) asked = { key: table.key, hints: 0, grade: false };
  const { roll, outcome, played, rules } = table.latest;
  const request = { ...position, steps: now.steps, time_limit: TIME_LIMIT };
  const onBoss = Boolean(now.boss);
  const off = table.pending || busy();
  const step = (made) => play(now, position, made);
  if (outcome && !asked.hints && !asked.grade) announce(`If you stop here: ${outcomeText(outcome, onBoss)}.`);
  return h(
    "div.stack",
    outcome && h("h2.verdict", h("small", "If you stop here "), figures(outcome, onBoss)),
    roll ? rollPrompt(roll, table.key, step, off) : workbench(table, source, step),
    controls(now, off, Boolean(roll)),
    asked.hints > 0 && hint(request),
    asked.grade && grade(request, onBoss),
    played.length > 0 && section("Your steps", stepList(played)),
    rules && h("p.muted", rules),
  );
}
