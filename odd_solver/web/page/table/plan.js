// The best plan, why it leaves boxes open, and the other trade-offs.

import { query, TIME_LIMIT, toSentence } from "../core/api.js";
import { h, redraw, scrollIntoView } from "../core/dom.js";
import { download } from "../core/files.js";
import { announce } from "../core/notice.js";
import { boardView, describeBox } from "../parts/board.js";
import { button, errorView, section, waitingView } from "../parts/controls.js";
import { die, sentenceWithDice } from "../parts/dice.js";
import { describeOutcome, outcomeView } from "../parts/figures.js";
import { icon } from "../parts/icons.js";
import { rollPrompt } from "../parts/roll-prompt.js";
import { planStepList } from "../parts/steps.js";
import { NO_ENCOUNTER, updateState } from "./address.js";
import { startNextRoll } from "./keypad.js";
import { refusalView } from "./placeholders.js";

const TAP_DELAY = 120;

// The trade-off that the user chose to see in place of the best plan, and the request that it belongs to.
let picked = { key: null, plan: null };

const isFatal = (plan, life) => plan.distribution.every((end) => end.damage >= (life ?? Infinity));

function notesView(plan) {
  const said = [
    plan.guard && `This counts on ${plan.guard}.`,
    !plan.proved && "Time ran out, so a better plan may exist.",
    plan.sampled > 0 && `The figures are estimates, from ${plan.sampled} sampled results of the roll.`,
    plan.left_out.length > 0 && `Not weighed: ${plan.left_out.join(", ")}.`,
  ];
  return said.filter(Boolean).map((text) => h("p.muted", text));
}

/** Shows a plan's steps, then `prompt` if it ends in a roll, then the boxes with their dice. */
export const planBody = (plan, prompt = null) => [
  planStepList(plan),
  prompt,
  boardView(plan.boxes, { settled: !plan.roll }),
  plan.pool.length > 0 &&
    h("p.leftover.sentence", h("span.muted", plan.roll ? "Still in the pool" : "Left over"), plan.pool.map(die)),
  notesView(plan),
];

function reasonItem({ box, reason: cause, change, proved }, boxes) {
  const dice = (listed) => listed.join(" ");
  const remedy =
    change &&
    (change.old.length ? `${dice(change.new)} in place of ${dice(change.old)}` : `an extra ${dice(change.new)}`);
  const text = [
    toSentence(cause),
    remedy && `To cover it as well, you would need ${remedy}.`,
    !proved && "(Not proved.)",
  ];
  return h("li", h("b", `#${box} ${describeBox(boxes[box])} `), sentenceWithDice(text.filter(Boolean).join(" ")));
}

function whyOpenView(request, plan) {
  if (plan.roll || plan.boxes.every((box) => box.covered)) return null;
  const { reply, error } = query("why", "solve", { ...request, why_open: true }, TAP_DELAY);
  // This second search may run out of time on a different plan, and then its reasons do not fit the plan on screen.
  if (reply?.boxes.some((box, index) => box.covered !== plan.boxes[index].covered)) return null;
  const reasons =
    reply &&
    h(
      "ul.reasons",
      reply.why_open.map((each) => reasonItem(each, plan.boxes)),
    );
  return section("Why a box stays open", reasons ?? (error ? errorView(error) : waitingView("Looking into it…")));
}

function tradeOffsView(request, best, onBoss) {
  const { reply, error } = query("frontier", "frontier", { ...request, svg: true }, TAP_DELAY);
  if (!reply) return section("Trade-offs", error ? errorView(error) : waitingView("Looking for others…"));
  const others = reply.outcomes.filter(
    (plan) => best.roll || describeOutcome(plan, onBoss) !== describeOutcome(best, onBoss),
  );
  const choice = (plan) => {
    const pick = () => {
      picked.plan = plan;
      scrollIntoView(document.querySelector(".verdict"));
      redraw();
    };
    const tags = plan
      ? [isFatal(plan, request.life) && "fatal", best.roll && "no roll"]
      : ["best", best.roll && "on average"];
    const tag = tags.filter(Boolean).join(", ");
    return button([outcomeView(plan ?? best, onBoss), tag && h("small", tag)], pick, {
      "aria-pressed": picked.plan === plan,
    });
  };
  return section(
    "Trade-offs",
    others.length > 0 && h("div.choices", [null, ...others].map(choice)),
    !others.length && reply.proved && h("p.muted", "None: no other plan does better on any count."),
    !reply.proved && h("p.muted", "Time ran out, so there may be more."),
  );
}

function lastRollView(played) {
  const back = played.slice(0, played.slice(0, -1).findLastIndex((step) => step.do === "rolled") + 1);
  const change = button([icon("undo"), "Change"], () => updateState({ played: back }), {
    class: "quiet",
    "aria-label": "Change the roll",
  });
  const landed =
    played.at(-1).do === "rolled" ? `After you rolled ${[played.at(-1).dice].flat().join(" ")}` : "After your steps";
  return h("div.spread.aside", sentenceWithDice(landed), change);
}

export function planView(state, position) {
  const request = { ...position, played: state.played, time_limit: TIME_LIMIT };
  const best = query("plan", "solve", { ...request, svg: true }, TAP_DELAY);
  if (best.error) return refusalView(best.error);
  if (!best.latest) return waitingView("Solving…");
  if (picked.key !== best.key) picked = { key: best.key, plan: null };
  const plan = picked.plan ?? best.latest;
  const onBoss = Boolean(state.boss);
  const title = picked.plan
    ? "Another trade-off"
    : `${plan.proved ? "Best plan" : "Best found"}${plan.roll ? ", on average" : ""}`;
  const landed = (rolled) => updateState({ played: [...state.played, ...plan.steps, rolled] });
  if (best.reply) announce(`${title}: ${describeOutcome(plan, onBoss)}.`);
  return h(
    "div.stack.plan",
    { "aria-busy": best.pending },
    best.reply && state.played.length > 0 && lastRollView(state.played),
    h("h2.verdict", h("small", title, " "), outcomeView(plan, onBoss)),
    isFatal(plan, position.life) && h("p.failure", "This damage is fatal unless you heal."),
    planBody(plan, plan.roll && rollPrompt(plan.roll, best.key, landed, best.pending)),
    best.reply && [!picked.plan && whyOpenView(request, plan), tradeOffsView(request, best.reply, onBoss)],
    h(
      "div.row",
      button(onBoss ? "Next round" : "Next encounter", () => startNextRoll(onBoss ? {} : NO_ENCOUNTER), {
        class: "primary",
      }),
      button("Save as a picture", () => download("plan.svg", "image/svg+xml", plan.svg), { off: best.pending }),
    ),
  );
}
