// The advisor's best moves, each ready to be played.

import { query, sentence, TIME_LIMIT } from "../core/api.js";
import { h } from "../core/dom.js";
import { announce, busy } from "../core/notice.js";
import { button, failure, waiting } from "../parts/controls.js";
import { withDice } from "../parts/dice.js";
import { percent } from "../parts/figures.js";
import { stepList } from "../parts/steps.js";
import { play } from "./session.js";

const LOOT = / \(\d+ XP;.*\)$/; // What a card would give, which its door shows.

/** The words of a move. Those of a whole plan are `Play for <outcome>: <step>; <step>`, and become a list. */
function wording({ action, text }) {
  const [, outcome, steps] = (action.steps && /^(?:(Play for .*?): )?(.*)$/.exec(text)) ?? [];
  if (!steps || (!outcome && action.steps.length === 1)) return h("b", withDice(text.replace(LOOT, "")));
  return h("details", h("summary", outcome ?? withDice(steps.split("; ").at(-1))), stepList(steps.split("; ")));
}

function one(hint, rank) {
  return h(
    "li",
    h(
      "div",
      wording(hint),
      h("p.muted", `${sentence(hint.reason)} Estimated chance to win: ${percent(hint.value, 1)}.`),
    ),
    button("Play", () => play(hint.action), {
      class: rank === 0 && "primary",
      off: busy(),
      "aria-label": `Play hint ${rank + 1}`,
    }),
  );
}

export function hintsView({ state }) {
  const { reply, error } = query("advice", "game.advise", { state, time_limit: TIME_LIMIT });
  if (!reply) return error ? failure(error) : waiting("The advisor is thinking…");
  if (reply.advice.length) announce(`Best: ${reply.advice[0].text}.`);
  return h("ol.advice.hints", { "aria-label": "Hints, best first" }, reply.advice.map(one));
}
