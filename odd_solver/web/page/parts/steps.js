// Steps in the order in which to play them.

import { h } from "../core/dom.js";
import { sentenceWithDice } from "./dice.js";

export const stepList = (sentences) =>
  sentences.length > 0 &&
  h(
    "ol.steps",
    sentences.map((each) => h("li", sentenceWithDice(each))),
  );

/** Lists a plan's steps. Its last placements are left out if the boxes below already show all of their dice. */
export function planStepList({ steps, words, boxes }) {
  const shownOnBoard = (step) => {
    const placed = steps.filter((other) => other.box === step.box).flatMap((other) => other.dice);
    return step.do === "place" && placed.length <= boxes[step.box].dice.length;
  };
  const listed = steps.findLastIndex((step) => !shownOnBoard(step)) + 1;
  const which = steps.slice(0, listed).some((step) => step.do === "place") ? "other dice" : "dice";
  const rest = listed > 0 && listed < steps.length ? [`Place the ${which} as below`] : [];
  return stepList([...words.slice(0, listed), ...rest]);
}
