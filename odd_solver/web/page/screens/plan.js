// The best plan for the roll, and the button that applies it to the table.

import { query, TIME_LIMIT } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { announce } from "../core/notice.js";
import { boardView } from "../parts/board.js";
import { button, errorView, noteView, waitingView } from "../parts/controls.js";
import { speakDice, textWithDice } from "../parts/dice.js";
import { describeOutcome, formatPercent, listAftermath, outcomeView } from "../parts/figures.js";
import { icon } from "../parts/icons.js";
import { getAdvice, isSameAction } from "../state/advice.js";
import { openDialog } from "../state/route.js";
import { landingPart } from "./landing.js";

const TAP_DELAY = 100;
// The advisor's plan is offered if it wins the game more often by at least this much.
const LEAST_GAIN = 0.004;
// The page says these itself, from the table that it knows.
const OWN_NOTES = ["entry", "off_color", "no_tokens"];

/** Returns the fields of a request about the turn's roll, without the steps that are played. */
export const toQuestion = (sitting, turn) => ({ ...turn.position, cards: sitting.cards, time_limit: TIME_LIMIT });

export function queryPlan(sitting, turn) {
  const request = { ...toQuestion(sitting, turn), played: turn.played };
  return query("plan", "solve", request, { delay: turn.hand ? 0 : TAP_DELAY, topic: String(turn.played.length) });
}

/** Shows another plan in place of the best one, until the question changes. Null shows the best again. */
export function showPlan(sitting, turn, plan, title = "") {
  sitting.scratch.shown = plan && { key: queryPlan(sitting, turn).key, plan, title };
  redraw();
}

export const stepList = (sentences) =>
  sentences.length > 0 &&
  h(
    "ol.steps",
    { "aria-label": "Steps" },
    sentences.map((each) => h("li", textWithDice(each))),
  );

/** Lists a plan's steps. Its last placements are left out if the boxes show all of their dice. */
function listSteps({ steps, words, boxes, guard }) {
  const isOnBoard = (step) => {
    const placed = steps.filter((other) => other.box === step.box).flatMap((other) => other.dice);
    return step.do === "place" && placed.length <= boxes[step.box].dice.length;
  };
  return [...words.slice(0, steps.findLastIndex((step) => !isOnBoard(step)) + 1), ...(guard ? [`Take ${guard}`] : [])];
}

export const planBody = (plan) => [stepList(listSteps(plan)), boardView(plan.boxes, { settled: !plan.roll })];

function notesView(sitting, turn, plan) {
  const lacksTokens = !sitting.isGame && plan.notes.some(({ code }) => code === "no_tokens");
  const said = [
    ...plan.notes.filter(({ code }) => !OWN_NOTES.includes(code)).map(({ text }) => text),
    lacksTokens && "You have no potion token, so the plan drinks no potion.",
    !plan.proved && "Time ran out, so a better plan may exist.",
    plan.sampled > 0 && "The figures are estimates, from a sample of the roll's results.",
    plan.left_out.length > 0 && `Not weighed: ${plan.left_out.join(", ")}.`,
  ];
  const landed = turn.played.findLast((step) => step.do === "rolled");
  return [
    listAftermath(plan).map(([tone, text]) => noteView(tone, text)),
    said.filter(Boolean).map((text) => noteView("warn", text)),
    landed && h("p.due", textWithDice(`After you rolled ${landed.dice.join(" ")}:`)),
  ];
}

/** Offers the advisor's plan, if it differs from the plan of least cost in a way that matters to the game. */
function advisorsView(sitting, turn, plan, isAsked) {
  const { ranked } = getAdvice(sitting, isAsked ? turn : undefined);
  const isOurs = ({ outcome, action }) =>
    outcome && !plan.roll
      ? describeOutcome({ damage: 0, time: 0, loot: true, ...outcome }) === describeOutcome(plan)
      : !outcome && plan.roll && isSameAction(action.steps.at(-1).name, plan.steps.at(-1).name);
  const [best, ours] = [ranked[0], ranked.find(isOurs)];
  if (!best || best === ours || (ours && best.value - ours.value < LEAST_GAIN)) return null;
  const request = { ...toQuestion(sitting, turn), played: turn.played, steps: best.action.steps ?? [] };
  const { reply } = query("advised", "check", request);
  if (!reply) return null;
  const advised = { ...reply, proved: true, guard: best.action.guard === false ? null : reply.guard };
  const gain = ours
    ? `${formatPercent(best.value, 1)} to win, against ${formatPercent(ours.value, 1)}`
    : `${formatPercent(best.value)} to win`;
  const label = [
    icon("star"),
    h("span", h("b", `The advisor prefers ${describeOutcome(advised, turn.now.boss)}`), " ", h("small", gain)),
  ];
  return button(label, () => showPlan(sitting, turn, advised, "The advisor's plan"), { class: "suggestion" });
}

function chooseAction(sitting, turn, heroes, plan, isFresh) {
  const resolve = () => sitting.play(turn, { do: "resolve", steps: plan.steps, guard: plan.guard !== null });
  if (plan.roll && !sitting.isDealt) return landingPart(sitting, turn, heroes, plan.roll.split(" "), plan.steps);
  if (!isFresh) return { main: { label: "Solving…" } };
  if (plan.roll) return { main: { label: "Play and roll", onclick: resolve } };
  const next = plan.kill
    ? "and win the game"
    : plan.death
      ? "and lose the game"
      : turn.now.boss
        ? "and start the next round"
        : "and go on";
  return { main: { label: "Apply", detail: next, onclick: resolve } };
}

/** `tools` are more buttons for the row under the plan. While `isTyping`, the roll may not be whole yet. */
export function planPart(sitting, turn, heroes, tools, isTyping) {
  if (turn.rolling.length)
    return { body: boardView(turn.room.boxes), ...landingPart(sitting, turn, heroes, turn.rolling) };
  const best = queryPlan(sitting, turn);
  if (!best.latest) {
    const body = best.error ? errorView(best.error) : [waitingView("Solving…"), boardView(turn.room.boxes)];
    return { body, main: { label: best.error ? "There is no plan" : "Solving…" } };
  }
  const shown = sitting.scratch.shown?.key === best.key ? sitting.scratch.shown : null;
  const plan = shown?.plan ?? best.latest;
  const title = `${shown?.title ?? (plan.proved ? "Best plan" : "Best found")}${plan.roll ? ", on average" : ""}`;
  if (best.reply) announce(speakDice(`${title}: ${[describeOutcome(plan, turn.now.boss), ...plan.words].join(". ")}.`));
  const tryIt = () => {
    sitting.isTrying = true;
    redraw();
  };
  const body = h(
    "div.plan",
    { "aria-busy": best.pending },
    h("h3.verdict", h("small", title, " "), outcomeView(plan, turn.now.boss)),
    notesView(sitting, turn, plan),
    planBody(plan),
    plan.pool.length > 0 &&
      !plan.roll &&
      !isTyping &&
      h("p.leftover", textWithDice(`Left over: ${plan.pool.join(" ")}`)),
    best.reply && !shown && advisorsView(sitting, turn, plan, !isTyping),
    h(
      "div.row.tools",
      shown && button("Back to the best plan", () => showPlan(sitting, turn, null), { class: "quiet" }),
      button("Why, and other plans", () => openDialog("plans"), { class: "quiet", "aria-haspopup": "dialog" }),
      button("Let me try", tryIt, { class: "quiet" }),
      (isTyping || plan.roll) && tools,
    ),
  );
  // While the player is still entering her roll, a plan that rolls must not take the keys away from her.
  if (plan.roll && isTyping)
    return { body, main: { label: "These are all my dice", onclick: () => sitting.act({ ready: true }) } };
  return { body, ...chooseAction(sitting, turn, heroes, plan, Boolean(best.reply)) };
}
