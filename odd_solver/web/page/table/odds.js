// Before the roll: how each way into the encounter is likely to end.

import { query, TIME_LIMIT } from "../core/api.js";
import { entryOf } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { announce } from "../core/notice.js";
import { button, stepper, waiting } from "../parts/controls.js";
import { COLORS, die } from "../parts/dice.js";
import { figures, outcomeText, percent } from "../parts/figures.js";
import { go } from "./address.js";
import { nextRoll } from "./keypad.js";
import { refusal } from "./waiting.js";

const TAP_DELAY = 300;
const LAST_BAR = 6;

/** How many dice of each colour a hero rolls: as stated in such as `4S 2A`, or else as printed on her card. */
function handOf(stated, hero, now, catalog) {
  const printed = entryOf(catalog.heroes, hero)?.data[now.partner ? "duo" : "solo"]?.stats ?? {};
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
    const choose = (count) => go({ [field]: text(count) }, "hand");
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
      h("b", damage === LAST_BAR ? `${damage}+` : damage, h("span.unseen", " damage: ")),
      h(
        "svg",
        { viewBox: "0 0 10 100", preserveAspectRatio: "none", "aria-hidden": true },
        h("rect", { y: 100 - height, width: 10, height }),
      ),
      h("span", { class: !chance && "never" }, percent(chance)),
    );
  };
  return h("figure.chart", h("ol.bars", chances.map(bar)), h("figcaption", "Chance of each amount of damage"));
}

function choiceView(choice, rank, now, alone) {
  const closeCall = rank > 0 && choice.loss_interval[0] <= 0;
  const tag = rank === 0 ? "Best" : closeCall && "About as good";
  const take = () => nextRoll({ option: choice.option ?? 0, mode: "plan" });
  return h(
    "li.choice",
    { key: choice.label, class: rank === 0 && !alone && "best" },
    h("div.spread", h("h2", choice.label), !alone && tag && h("span.badge", tag)),
    h("p", h("span.muted", "Expect "), figures(choice, Boolean(now.boss))),
    choice.death > 0 && h("p.danger", `Fatal ${percent(choice.death)} of the time.`),
    damageBars(choice.distribution),
    !choice.invisibility && button("Take this and roll", take),
  );
}

/** The best two choices and the best with each option of a peril; the others are folded away. */
function ranking(now, request) {
  const { latest: odds, pending, error } = query("odds", "odds.choices", request, TAP_DELAY);
  if (error) return refusal(error);
  if (!odds) return waiting("Weighing every roll…");
  const views = odds.choices.map((choice, rank) => choiceView(choice, rank, now, odds.choices.length === 1));
  const leads = ({ option, invisibility }, rank) =>
    rank === odds.choices.findIndex((other) => other.option === option && other.invisibility === invisibility);
  const shown = odds.choices.map((choice, rank) => rank < 2 || leads(choice, rank));
  const rest = views.filter((_, rank) => !shown[rank]);
  const basis = odds.exact ? "Exact, over every roll" : `Estimated from ${odds.samples.toLocaleString("en")} rolls`;
  const play = odds.proved ? "each played perfectly" : "some of which may have a better play";
  if (!pending) announce(`${odds.choices[0].label}: on average ${outcomeText(odds.choices[0], Boolean(now.boss))}.`);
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

export function oddsView(now, position, catalog) {
  const hand = handOf(now.hand, now.hero, now, catalog);
  const partners = handOf(now.partner_hand, now.partner, now, catalog);
  const partner = position.partner && { ...position.partner, roll: "", hand: partners };
  const request = { ...position, roll: "", option: undefined, hand, partner, time_limit: TIME_LIMIT };
  return h(
    "div.stack",
    handFields("Your dice, with items and the level's bonus", "hand", hand),
    now.partner && handFields("Your partner's dice", "partner_hand", partners),
    Object.values(hand).some(Boolean)
      ? ranking(now, request)
      : h("p.muted", "Say how many dice you have, or choose a hero."),
  );
}
