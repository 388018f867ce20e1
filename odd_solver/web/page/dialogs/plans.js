// Says why the best plan leaves boxes open, and lists the other trade-offs.

import { query, toSentence } from "../core/api.js";
import { h } from "../core/dom.js";
import { button, errorView, section, waitingView } from "../parts/controls.js";
import { textWithDice } from "../parts/dice.js";
import { describeOutcome, outcomeView } from "../parts/figures.js";
import { queryPlan, showPlan, toQuestion } from "../screens/plan.js";
import { closeDialog } from "../state/route.js";

function whyOpenView(request, plan) {
  if (plan.roll || plan.boxes.every((box) => box.covered)) return null;
  const { reply, error } = query("why", "solve", { ...request, why_open: true });
  // This second search may run out of time on a different plan, and then its reasons do not fit the plan on screen.
  if (reply?.boxes.some((box, index) => box.covered !== plan.boxes[index].covered)) return null;
  const reasons = reply?.why_open.map(({ text }) => h("li", textWithDice(toSentence(text))));
  return section(
    "Why a box stays open",
    reasons ? h("ul.lines", reasons) : error ? errorView(error) : waitingView("Looking into it…"),
  );
}

function tradeOffsView(sitting, turn, request, best) {
  const { reply, error } = query("frontier", "frontier", request);
  if (!reply) return section("Other plans", error ? errorView(error) : waitingView("Looking for others…"));
  const others = reply.outcomes.filter((plan) => best.roll || describeOutcome(plan) !== describeOutcome(best));
  const choice = (plan) => {
    const pick = () => {
      showPlan(sitting, turn, plan, "Another plan");
      closeDialog();
    };
    const tags = [plan.death && "fatal", plan.kill && "wins", plan.healing && "needs Healing", best.roll && "no roll"];
    return button([outcomeView(plan, turn.now.boss), h("small", tags.filter(Boolean).join(", "))], pick);
  };
  return section(
    "Other plans",
    others.map(choice),
    !others.length && reply.proved && h("p.muted", "None: no other plan does better on any count."),
    !reply.proved && h("p.muted", "Time ran out, so there may be more."),
  );
}

export function plansDialog(sitting) {
  const turn = sitting.look().latest;
  const best = turn?.position && queryPlan(sitting, turn).reply;
  if (!best) return { title: "About this plan", body: waitingView("Solving…") };
  const request = { ...toQuestion(sitting, turn), played: turn.played };
  const steps = best.words.map((each) => h("li", textWithDice(each)));
  const body = [
    whyOpenView(request, best),
    tradeOffsView(sitting, turn, request, best),
    steps.length > 0 && section("Every step of the best plan", h("ol.steps", steps)),
  ];
  return { title: "About this plan", body };
}
