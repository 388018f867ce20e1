// An encounter before its dice have landed: the ways in, the feats, what is due, and which dice to roll.

import { h } from "../core/dom.js";
import { announce, isBusy } from "../core/notice.js";
import { boardView } from "../parts/board.js";
import { choiceButton } from "../parts/choices.js";
import { button, waitingView } from "../parts/controls.js";
import { COLORS, describeHand } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { listMissing } from "../parts/keypad.js";
import { getAdvice, isSameAction } from "../state/advice.js";
import { openDialog } from "../state/route.js";
import { takeChoice, whyButton } from "./decision.js";

// A smaller gain in the chance to win is not worth a tap.
const LEAST_GAIN = 0.001;

/** Takes a choice at a fork. One that leaves the room is a move, and any other can still be changed. */
export function takeFork(sitting, { action, actions }) {
  if (action.do === "flee" || action.do === "sneak") return sitting.act({ actions });
  const doc = sitting.getSettledDoc();
  sitting.put({ ...doc, draft: { ...doc.draft, actions } });
}

function forkView(sitting, fork, advice) {
  const isWayIn = fork.choices.some(({ action }) => action.do === "enter");
  const one = (choice, place) => {
    const pressed = ["flee", "sneak"].includes(choice.action.do) ? null : place === fork.taken;
    return choiceButton(choice, fork.choices, advice, () => takeFork(sitting, choice), {
      "aria-pressed": pressed,
      spellsOut: isWayIn,
      held: sitting.isWaiting,
    });
  };
  return h(
    "div.fork",
    { key: fork.title, class: isWayIn && "ways", role: "group", "aria-label": fork.title },
    !isWayIn && h("span.label", fork.title),
    h("div.choices", fork.choices.map(one)),
  );
}

/** Tells whether the player has chosen an action herself, if only by entering the dice that follow it. */
function isChosen({ roll = [], option, actions = [] }, action) {
  const hasRolled = roll.some((each) => action.do !== "keep" || !each.includes("H"));
  return hasRolled || (action.do === "enter" && option != null) || actions.some((each) => isSameAction(each, action));
}

/** Finds the advisor's choice at the first fork where the player has not chosen, if it beats the one taken so far. */
function findSuggestion({ draft }, turn, advice) {
  if (advice.pending) return undefined;
  if (advice.ranked[0]?.action.do === "heal" && !draft.roll?.length) return advice.best(turn.choices);
  for (const { choices, taken } of turn.forks) {
    const [best, ours] = [advice.best(choices), choices[taken]];
    if (!best || (ours && isChosen(draft, ours.action))) continue;
    if (!ours || advice.find(best).value - (advice.find(ours)?.value ?? 0) >= LEAST_GAIN) return best;
  }
}

function chooseMain(sitting, turn, advice) {
  const roll = sitting.draft.roll ?? [];
  if (!turn) return { label: roll.length ? "Waiting for the solver…" : "Tap in your dice" };
  const suggested = findSuggestion(sitting, turn, advice);
  if (suggested) {
    const isFeat = ["feat", "keep"].includes(suggested.action.do);
    const title = turn.forks.find(({ choices }) => choices.includes(suggested))?.title;
    const take = suggested.action.do === "heal" ? takeChoice : takeFork;
    return {
      label: isFeat ? `${title}: ${suggested.label}` : suggested.text,
      detail: "the advisor's choice",
      onclick: () => take(sitting, suggested),
    };
  }
  const ready = () => sitting.act({ actions: turn.taken, ready: true });
  if (sitting.isDealt && advice.pending) return { label: "The advisor is thinking…" };
  if (turn.forks.at(-1)?.taken === null)
    return { label: turn.forks.length > 1 || turn.phase === "keep" ? "Tap your choice" : "Choose your way in" };
  if (turn.is_fatal) return { label: "Enter, and lose", onclick: ready };
  if (sitting.isDealt) return { label: "Roll the dice", onclick: ready };
  const missing = listMissing(turn.hand ?? [], roll);
  if (!roll.length || !missing.length) return { label: "Tap in your dice" };
  const detail = `${describeHand(missing)} missing`;
  return sitting.isGame
    ? { label: "Tap in your dice", detail }
    : { label: "These are all my dice", detail, onclick: ready, isSoft: true };
}

export function beforeRollPart(sitting, turn) {
  const advice = getAdvice(sitting, turn);
  const main = chooseMain(sitting, turn, advice);
  if (!turn) return { body: waitingView("Laying out the card…"), main };
  const hand = turn.hand?.length
    ? describeHand(turn.hand)
    : !turn.hand && turn.room.option !== null && `only ${turn.room.colors.map((color) => COLORS[color]).join(" and ")}`;
  const heal = (choice) => button(choice.text, () => takeChoice(sitting, choice), { held: sitting.isWaiting });
  const odds =
    turn.odds &&
    button([icon("odds"), "Odds"], () => openDialog("odds"), { class: "quiet", "aria-haspopup": "dialog" });
  if (!isBusy() && !sitting.draft.roll?.length)
    announce([`${turn.room.name}.`, ...turn.due, hand ? `Roll ${hand}.` : ""].join(" "));
  const body = [
    turn.forks.map((fork) => forkView(sitting, fork, advice)),
    turn.choices.length > 0 && h("div.row", turn.choices.map(heal)),
    turn.due.length > 0 && h("p.due", h("b", "Before the roll: "), turn.due.join(" ")),
    h(
      "div.spread",
      h("p.hand", hand && ["Roll ", h("b", hand)]),
      h("div.row", advice.pending ? h("p.waiting.brief", "Advisor…") : advice.ranked.length > 0 && whyButton(), odds),
    ),
    boardView(turn.room.boxes),
    advice.error?.code && h("p.rule", `The advisor cannot judge this table. ${advice.error.message}`),
  ];
  return { body, main };
}
