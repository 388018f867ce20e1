// The advisor's best moves, each with a button that plays it.

import { query, TIME_LIMIT, toSentence } from "../core/api.js";
import { h } from "../core/dom.js";
import { announce, isBusy } from "../core/notice.js";
import { button, errorView, waitingView } from "../parts/controls.js";
import { sentenceWithDice } from "../parts/dice.js";
import { formatPercent } from "../parts/figures.js";
import { stepList } from "../parts/steps.js";
import { play } from "./session.js";

// The loot that ends an action's text. It is cut off, since the door already shows it.
const LOOT = / \(\d+ XP;.*\)$/;

/** Shows a move. The text of a whole plan, `Play for <outcome>: <step>; <step>`, is shown as a list of steps. */
function moveView({ action, text }) {
  const [, outcome, steps] = (action.steps && /^(?:(Play for .*?): )?(.*)$/.exec(text)) ?? [];
  if (!steps || (!outcome && action.steps.length === 1)) return h("b", sentenceWithDice(text.replace(LOOT, "")));
  return h("details", h("summary", outcome ?? sentenceWithDice(steps.split("; ").at(-1))), stepList(steps.split("; ")));
}

function hintView(hint, rank) {
  return h(
    "li",
    h(
      "div",
      moveView(hint),
      h("p.muted", `${toSentence(hint.reason)} Estimated chance to win: ${formatPercent(hint.value, 1)}.`),
    ),
    button("Play", () => play(hint.action), {
      class: rank === 0 && "primary",
      off: isBusy(),
      "aria-label": `Play hint ${rank + 1}`,
    }),
  );
}

export function hintsView({ state }) {
  const { reply, error } = query("advice", "game.advise", { state, time_limit: TIME_LIMIT });
  if (!reply) return error ? errorView(error) : waitingView("The advisor is thinking…");
  if (reply.advice.length) announce(`Best: ${reply.advice[0].text}.`);
  return h("ol.advice.hints", { "aria-label": "Hints, best first" }, reply.advice.map(hintView));
}
