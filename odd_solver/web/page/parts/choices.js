// Buttons for the choices that the solver offers, with the advisor's estimate on each.

import { h } from "../core/dom.js";
import { button } from "./controls.js";
import { textWithDice } from "./dice.js";
import { formatPercent } from "./figures.js";
import { icon } from "./icons.js";

const formatChance = (value) => formatPercent(value, value > 0.98 || value < 0.02 ? 1 : 0);

/**
 * `advice` is what `getAdvice` returned, and `rivals` are the choices that this one is weighed against. With the option
 * `spellsOut`, the best estimate says what it is of.
 * @param {Record<string, any>} options
 */
export function choiceButton(choice, rivals, advice, onclick, options) {
  const { spellsOut, ...props } = options;
  const value = rivals.length > 1 ? advice.find(choice)?.value : undefined;
  const isBest = value !== undefined && advice.best(rivals).action === choice.action;
  // Where every choice has the same figure, the star says all there is to say.
  const isTied = new Set(rivals.map((each) => formatChance(advice.find(each)?.value ?? 0))).size === 1;
  const estimate =
    value !== undefined &&
    h(
      "span.estimate",
      isBest && icon("star"),
      h("span", { class: isTied && "sr-only" }, formatChance(value)),
      h("span", { class: (isTied || !(spellsOut && isBest)) && "sr-only" }, " to win"),
      isBest && h("span.sr-only", ", best"),
    );
  const label = [h("b", textWithDice(choice.label)), " ", choice.detail && h("small", choice.detail), " ", estimate];
  return button(label, onclick, {
    key: JSON.stringify(choice.action),
    class: `choice${isBest ? " best" : ""}`,
    ...props,
  });
}

/** Lists choices one below the other, each with the advisor's reason. */
export function choiceList(choices, advice, take, held) {
  const rank = (choice) => (advice.find(choice) ? advice.ranked.indexOf(advice.find(choice)) : Infinity);
  const item = (choice) => {
    const reason = advice.find(choice)?.reason;
    const named = { ...choice, label: choice.text, detail: "" };
    const face = choiceButton(named, choices, advice, () => take(choice), { held });
    return h("li", { key: choice.text }, face, reason && h("p", textWithDice(reason)));
  };
  return h("ul.choice-list", choices.toSorted((one, other) => rank(one) - rank(other) || 0).map(item));
}
