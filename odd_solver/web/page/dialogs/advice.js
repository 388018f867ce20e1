// Lists every choice on the screen with the advisor's reason for it.

import { h } from "../core/dom.js";
import { choiceList } from "../parts/choices.js";
import { errorView, waitingView } from "../parts/controls.js";
import { takeFork } from "../screens/before-roll.js";
import { takeChoice } from "../screens/decision.js";
import { getAdvice, isAdvisable } from "../state/advice.js";
import { closeDialog } from "../state/route.js";

export function adviceDialog(sitting) {
  const turn = sitting.look().latest;
  if (!turn) return { title: "Your choices", body: waitingView("Waiting for the solver…") };
  const advice = getAdvice(sitting, turn, true);
  const list = (choices, take) => {
    const choose = (choice) => {
      closeDialog();
      if (choice.action.do !== "open" || sitting.isDealt) take(sitting, choice);
    };
    return choices.length > 0 && choiceList(choices, advice, choose, sitting.isWaiting);
  };
  const basis = isAdvisable(turn.now)
    ? "Each figure is the advisor's estimate of your chance to win the game."
    : "Name your hero and the dungeon, and the advisor will rank these.";
  const body = [
    advice.pending && waitingView("The advisor is thinking…"),
    advice.error && errorView(advice.error),
    turn.forks.map((fork) => list(fork.choices, takeFork)),
    list(turn.choices, takeChoice),
    h("p.muted", [basis, ...advice.assumed].join(" ")),
  ];
  return { title: "Your choices", body };
}
