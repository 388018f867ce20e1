// The odds before the roll, for each choice that the party has.

import { query, TIME_LIMIT } from "../core/api.js";
import { h } from "../core/dom.js";
import { button, errorView, noteView, waitingView } from "../parts/controls.js";
import { textWithDice } from "../parts/dice.js";
import { formatPercent, listAftermath, outcomeView } from "../parts/figures.js";
import { closeDialog, openDialog } from "../state/route.js";

const TITLE = "Odds before the roll";
const LAST_BAR = 6;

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
      h("span", formatPercent(chance)),
    );
  };
  return h("figure.chart", h("ol.bars", chances.map(bar)), h("figcaption", "Chance of each amount of damage"));
}

/** Turns counts such as `1S 2H` into a list of colours. */
const spellCounts = (counts) =>
  [...counts.matchAll(/(\d+)(\w)/g)].flatMap(([, count, color]) => Array(Number(count)).fill(color));

/** Writes a choice into the draft, with its option and its feats. */
function takeChoice(sitting, turn, { option, feats, invisibility }) {
  const toAction = ({ seat, gamble, stored }) => ({ do: "feat", seat, gamble, stored: spellCounts(stored) });
  const card = turn.room.copy?.id;
  const entry = card ? [invisibility ? { do: "sneak", card } : { do: "enter", card, option }] : [];
  closeDialog();
  sitting.act({ option, roll: [], actions: [...entry, ...feats.map(toAction)] });
}

function choiceView(sitting, turn, choice, rank, isAlone) {
  const tag = rank === 0 ? "Least cost" : choice.loss_interval[0] <= 0 && "About as good";
  return h(
    "li.panel.stack",
    { key: choice.label, class: rank === 0 && !isAlone && "best" },
    h(
      "div.spread",
      h("h3", textWithDice(choice.label.replace(/(\d)([SAMH])\b/g, "$1 $2"))),
      !isAlone && tag && h("span.badge", tag),
    ),
    h("p", h("span.muted", "Expect "), outcomeView(choice, turn.now.boss)),
    listAftermath(choice).map(([tone, text]) => noteView(tone, text)),
    damageBars(choice.distribution),
    button(choice.invisibility ? "Sneak past" : "Take this and roll", () => takeChoice(sitting, turn, choice), {
      held: sitting.isWaiting,
    }),
  );
}

export function oddsDialog(sitting) {
  const { latest: turn, error: refusal } = sitting.look();
  if (!turn) return { title: TITLE, body: refusal ? errorView(refusal) : waitingView("Laying out the card…") };
  if (!turn.odds) {
    const need = turn.room ? "The odds need your hero, or your dice." : "Choose a card first.";
    return {
      title: TITLE,
      body: [h("p", need), !sitting.isGame && button("Edit the party", () => openDialog("party"))],
    };
  }
  const { reply, error } = query("odds", "odds.choices", {
    ...turn.odds,
    cards: sitting.cards,
    time_limit: TIME_LIMIT,
  });
  if (!reply) return { title: TITLE, body: error ? errorView(error) : waitingView("Weighing every roll…") };
  const basis = reply.exact ? "Exact, over every roll" : `Estimated from ${reply.samples.toLocaleString("en")} rolls`;
  const play = reply.proved ? "each played perfectly" : "some of which may have a better play";
  const views = reply.choices.map((choice, rank) =>
    choiceView(sitting, turn, choice, rank, reply.choices.length === 1),
  );
  const caveat =
    "What you pay before the roll is included. These odds see only this encounter, and the advisor sees the whole game.";
  return {
    title: TITLE,
    body: [h("ol.stack", { "aria-label": "Choices" }, views), h("p.muted", `${basis}, ${play}. ${caveat}`)],
  };
}
