// The screen for one decision among a few choices, such as the loot, and the buttons that other screens share with it.

import { h } from "../core/dom.js";
import { announce, isBusy } from "../core/notice.js";
import { choiceList } from "../parts/choices.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { getAdvice } from "../state/advice.js";
import { openDialog } from "../state/route.js";
import { newsView } from "./news.js";

/** Takes one of a turn's `choices`. A way through an open door turns to that door, where it can still be changed. */
export function takeChoice(sitting, { action, actions }) {
  if (action.do === "enter" || action.do === "sneak") sitting.face({ card: action.card, option: action.option });
  else sitting.act({ actions });
}

export const whyButton = (label = "Why?") =>
  button(label, () => openDialog("advice"), { class: "quiet", "aria-haspopup": "dialog" });

/** Offers the other copy of the card at hand. The two differ only in their loot. */
export function copyButton(sitting, { room, phase, draft }) {
  if (!room?.other || sitting.isDealt || !(phase === "loot" || draft.card || sitting.isGame)) return null;
  const { id, loot } = room.other;
  const swap = () => {
    if (draft.card) sitting.change({ card: id });
    else if (sitting.isGame) sitting.act({}, { copy: id });
    else sitting.edit({ beaten: id });
  };
  const label = `Other copy, with ${loot.join(" or ")}`;
  return button([icon("swap"), "Other copy"], swap, {
    class: "quiet",
    "aria-label": label,
    title: label,
    held: sitting.isWaiting,
  });
}

export function decisionScreen(sitting, turn) {
  const advice = getAdvice(sitting, turn);
  const best = advice.best(turn.choices) ?? (turn.choices.length === 1 && turn.choices[0]);
  const title = turn.phase === "loot" ? `Loot from the ${turn.room.name}` : turn.prompt;
  if (!isBusy()) announce([...turn.events, turn.prompt].join(" "));
  const body = [
    newsView(turn.events),
    h("div.spread", h("h2.title", title), turn.phase === "loot" && copyButton(sitting, turn)),
    choiceList(turn.choices, advice, (choice) => takeChoice(sitting, choice), sitting.isWaiting),
  ];
  const waiting = { label: advice.pending ? "The advisor is thinking…" : "Tap your choice" };
  return {
    name: "decision",
    body,
    main: best ? { label: best.text, onclick: () => takeChoice(sitting, best) } : waiting,
  };
}
