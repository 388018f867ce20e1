// The odds before the roll, for each choice that the party has.

import { query, TIME_LIMIT } from "../core/api.js";
import { findEntry } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { announce } from "../core/notice.js";
import { button, stepper, waitingView } from "../parts/controls.js";
import { COLORS, die } from "../parts/dice.js";
import { describeOutcome, formatPercent, outcomeView } from "../parts/figures.js";
import { updateState } from "./address.js";
import { startNextRoll } from "./keypad.js";
import { refusalView } from "./placeholders.js";

const TAP_DELAY = 300;
const LAST_BAR = 6;

/** Counts a hero's dice by colour, from text such as `4S 2A` or else from her card. */
function countHand(stated, hero, state, catalog) {
  const printed = findEntry(catalog.heroes, hero)?.data[state.partner ? "duo" : "solo"]?.stats ?? {};
  const count = (color) =>
    stated ? Number(new RegExp(`(\\d+)${color}`).exec(stated)?.[1] ?? 0) : (printed[COLORS[color]] ?? 0);
  return Object.fromEntries(Object.keys(COLORS).map((color) => [color, count(color)]));
}

function handFields(legend, field, hand) {
  const one = ([color, name]) => {
    const text = (count) =>
      Object.entries({ ...hand, [color]: count })
        .map(([each, n]) => n + each)
        .join(" ");
    const choose = (count) => updateState({ [field]: text(count) }, "hand");
    return stepper(`${name} dice`, hand[color], 16, choose, { caption: die(color) });
  };
  return h("fieldset.field", h("legend", legend), h("div.hand", Object.entries(COLORS).map(one)));
}

function damageBars(distribution) {
  const chances = Array(LAST_BAR + 1).fill(0);
  for (const { damage, probability } of distribution) chances[Math.min(damage, LAST_BAR)] += probability;
  const bar = (chance, damage) => {
    const height = chance && Math.max(2, 100 * chance);
    return h(
      "li",
      h("b", damage === LAST_BAR ? `${damage}+` : damage, h("span.sr-only", " damage: ")),
      h(
        "svg",
        { viewBox: "0 0 10 100", preserveAspectRatio: "none", "aria-hidden": true },
        h("rect", { y: 100 - height, width: 10, height }),
      ),
      h("span", { class: !chance && "never" }, formatPercent(chance)),
    );
  };
  return h("figure.chart", h("ol.bars", chances.map(bar)), h("figcaption", "Chance of each amount of damage"));
}

function choiceView(choice, rank, state, alone) {
  const closeCall = rank > 0 && choice.loss_interval[0] <= 0;
  const tag = rank === 0 ? "Best" : closeCall && "About as good";
  const take = () => startNextRoll({ option: choice.option ?? 0, mode: "plan" });
  return h(
    "li.choice",
    { key: choice.label, class: rank === 0 && !alone && "best" },
    h("div.spread", h("h2", choice.label), !alone && tag && h("span.badge", tag)),
    h("p", h("span.muted", "Expect "), outcomeView(choice, Boolean(state.boss))),
    choice.death > 0 && h("p.danger", `Fatal ${formatPercent(choice.death)} of the time.`),
    damageBars(choice.distribution),
    !choice.invisibility && button("Take this and roll", take),
  );
}

/** Shows the two best choices, and the best one for each option of a peril. The others are folded away. */
function rankingView(state, request) {
  const { latest: odds, pending, error } = query("odds", "odds.choices", request, TAP_DELAY);
  if (error) return refusalView(error);
  if (!odds) return waitingView("Weighing every roll…");
  const views = odds.choices.map((choice, rank) => choiceView(choice, rank, state, odds.choices.length === 1));
  const leads = ({ option, invisibility }, rank) =>
    rank === odds.choices.findIndex((other) => other.option === option && other.invisibility === invisibility);
  const shown = odds.choices.map((choice, rank) => rank < 2 || leads(choice, rank));
  const rest = views.filter((_, rank) => !shown[rank]);
  const basis = odds.exact ? "Exact, over every roll" : `Estimated from ${odds.samples.toLocaleString("en")} rolls`;
  const play = odds.proved ? "each played perfectly" : "some of which may have a better play";
  if (!pending)
    announce(`${odds.choices[0].label}: on average ${describeOutcome(odds.choices[0], Boolean(state.boss))}.`);
  return h(
    "div.stack",
    { "aria-busy": pending },
    h(
      "ol.ranking",
      { "aria-label": "Choices" },
      views.filter((_, rank) => shown[rank]),
    ),
    rest.length > 0 && h("details", h("summary", `Other choices (${rest.length})`), h("ol.ranking", rest)),
    h("p.muted", `${basis}, ${play}. What you pay before the roll is included.`),
  );
}

export function oddsView(state, position, catalog) {
  const hand = countHand(state.hand, state.hero, state, catalog);
  const partners = countHand(state.partner_hand, state.partner, state, catalog);
  const partner = position.partner && { ...position.partner, roll: "", hand: partners };
  const request = { ...position, roll: "", option: undefined, hand, partner, time_limit: TIME_LIMIT };
  return h(
    "div.stack",
    handFields("Your dice, with items and the level's bonus", "hand", hand),
    state.partner && handFields("Your partner's dice", "partner_hand", partners),
    Object.values(hand).some(Boolean)
      ? rankingView(state, request)
      : h("p.muted", "Say how many dice you have, or choose a hero."),
  );
}
