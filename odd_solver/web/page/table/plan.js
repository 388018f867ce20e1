// The best plan, why it leaves boxes open, and the other trade-offs.

import { query, sentence, TIME_LIMIT } from "../core/api.js";
import { h, inView, redraw } from "../core/dom.js";
import { download } from "../core/files.js";
import { announce } from "../core/notice.js";
import { board, boxName } from "../parts/board.js";
import { button, failure, section, waiting } from "../parts/controls.js";
import { die, withDice } from "../parts/dice.js";
import { figures, outcomeText } from "../parts/figures.js";
import { icon } from "../parts/icons.js";
import { rollPrompt } from "../parts/roll-prompt.js";
import { planSteps } from "../parts/steps.js";
import { go, NO_ENCOUNTER } from "./address.js";
import { nextRoll } from "./keypad.js";
import { refusal } from "./waiting.js";

const TAP_DELAY = 120;

let picked = { key: null, plan: null }; // The trade-off on show, if not the best plan.

const fatal = (plan, life) => plan.distribution.every((end) => end.damage >= (life ?? Infinity));

function notes(plan) {
  const said = [
    plan.guard && `This counts on ${plan.guard}.`,
    !plan.proved && "Time ran out, so a better plan may exist.",
    plan.left_out.length > 0 && `Not weighed: ${plan.left_out.join(", ")}.`,
  ];
  return said.filter(Boolean).map((text) => h("p.muted", text));
}

/** The steps of a plan, then `prompt` if it ends in a roll, then the boxes as it leaves them. */
export const planBody = (plan, prompt = null) => [
  planSteps(plan),
  prompt,
  board(plan.boxes, { settled: !plan.roll }),
  plan.pool.length > 0 &&
    h("p.leftover.sentence", h("span.muted", plan.roll ? "Still in the pool" : "Left over"), plan.pool.map(die)),
  notes(plan),
];

function reason({ box, reason: cause, change, proved }, boxes) {
  const dice = (listed) => listed.join(" ");
  const remedy =
    change &&
    (change.old.length ? `${dice(change.new)} in place of ${dice(change.old)}` : `an extra ${dice(change.new)}`);
  const text = [
    sentence(cause),
    remedy && `To cover it as well, you would need ${remedy}.`,
    !proved && "(Not proved.)",
  ];
  return h("li", h("b", `#${box} ${boxName(boxes[box])} `), withDice(text.filter(Boolean).join(" ")));
}

function whyOpen(request, plan) {
  if (plan.roll || plan.boxes.every((box) => box.covered)) return null;
  const { reply, error } = query("why", "solve", { ...request, why_open: true }, TAP_DELAY);
  // A search that is cut short may end on another plan the second time, and then its reasons do not apply.
  if (reply?.boxes.some((box, index) => box.covered !== plan.boxes[index].covered)) return null;
  const reasons =
    reply &&
    h(
      "ul.reasons",
      reply.why_open.map((each) => reason(each, plan.boxes)),
    );
  return section("Why a box stays open", reasons ?? (error ? failure(error) : waiting("Looking into it…")));
}

function tradeOffs(request, best, onBoss) {
  const { reply, error } = query("frontier", "frontier", { ...request, svg: true }, TAP_DELAY);
  if (!reply) return section("Trade-offs", error ? failure(error) : waiting("Looking for others…"));
  const others = reply.outcomes.filter((plan) => best.roll || outcomeText(plan, onBoss) !== outcomeText(best, onBoss));
  const choice = (plan) => {
    const pick = () => {
      picked.plan = plan;
      inView(document.querySelector(".verdict"));
      redraw();
    };
    const tags = plan
      ? [fatal(plan, request.life) && "fatal", best.roll && "no roll"]
      : ["best", best.roll && "on average"];
    const tag = tags.filter(Boolean).join(", ");
    return button([figures(plan ?? best, onBoss), tag && h("small", tag)], pick, {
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

function afterRoll(played) {
  const back = played.slice(0, played.slice(0, -1).findLastIndex((step) => step.do === "rolled") + 1);
  const change = button([icon("undo"), "Change"], () => go({ played: back }), {
    class: "quiet",
    "aria-label": "Change the roll",
  });
  const landed =
    played.at(-1).do === "rolled" ? `After you rolled ${[played.at(-1).dice].flat().join(" ")}` : "After your steps";
  return h("div.spread.aside", withDice(landed), change);
}

export function planView(now, position) {
  const request = { ...position, played: now.played, time_limit: TIME_LIMIT };
  const best = query("plan", "solve", { ...request, svg: true }, TAP_DELAY);
  if (best.error) return refusal(best.error);
  if (!best.latest) return waiting("Solving…");
  if (picked.key !== best.key) picked = { key: best.key, plan: null };
  const plan = picked.plan ?? best.latest;
  const onBoss = Boolean(now.boss);
  const title = picked.plan
    ? "Another trade-off"
    : `${plan.proved ? "Best plan" : "Best found"}${plan.roll ? ", on average" : ""}`;
  const landed = (rolled) => go({ played: [...now.played, ...plan.steps, rolled] });
  if (best.reply) announce(`${title}: ${outcomeText(plan, onBoss)}.`);
  return h(
    "div.stack.plan",
    { "aria-busy": best.pending },
    best.reply && now.played.length > 0 && afterRoll(now.played),
    h("h2.verdict", h("small", title, " "), figures(plan, onBoss)),
    fatal(plan, position.life) && h("p.failure", "This damage is fatal unless you heal."),
    planBody(plan, plan.roll && rollPrompt(plan.roll, best.key, landed, best.pending)),
    best.reply && [!picked.plan && whyOpen(request, plan), tradeOffs(request, best.reply, onBoss)],
    h(
      "div.row",
      button(onBoss ? "Next round" : "Next encounter", () => nextRoll(onBoss ? {} : NO_ENCOUNTER), {
        class: "primary",
      }),
      button("Save as a picture", () => download("plan.svg", "image/svg+xml", plan.svg), { off: best.pending }),
    ),
  );
}
