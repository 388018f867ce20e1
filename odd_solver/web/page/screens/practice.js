// "Let me try": the player spends the dice herself. She selects dice, then taps a box or a move that they allow.

import { query } from "../core/api.js";
import { FOCUS_FALLBACK, h, redraw, scrollIntoView } from "../core/dom.js";
import { announce, notify } from "../core/notice.js";
import { boardView } from "../parts/board.js";
import { button, errorView, waitingView } from "../parts/controls.js";
import { dieButton, speakDice, textWithDice } from "../parts/dice.js";
import { describeOutcome, outcomeView } from "../parts/figures.js";
import { icon } from "../parts/icons.js";
import { takeChoice } from "./decision.js";
import { landingPart } from "./landing.js";
import { planBody, stepList, toQuestion } from "./plan.js";

const REVEALS = ["whether", "first", "all"];
const HINT_LABELS = ["Hint", "First move", "Whole plan", "Whole plan"];
const OWN_STEPS = ["place", "trade", "discard", "use"];

function note(scratch, changes) {
  Object.assign(scratch, changes);
  notify("");
}

function hintView(request, hints) {
  const { reply, error } = query("hint", "hint", { ...request, reveal: REVEALS[hints - 1] });
  if (!reply) return error ? errorView(error) : waitingView("Thinking…");
  announce(speakDice(reply.text));
  const undo = reply.undo ? [`Take back ${reply.undo === 1 ? "your last step" : `your last ${reply.undo} steps`}`] : [];
  const body = reply.plan ? stepList([...undo, ...reply.plan.words]) : textWithDice(reply.text);
  return h("div.feedback", { role: "note", "aria-label": "Hint", mounted: scrollIntoView }, body);
}

function gradeView(request, onBoss) {
  const { reply, error } = query("grade", "check", request);
  if (!reply) return error ? errorView(error) : waitingView("Grading…");
  const isBest = reply.loss <= 0;
  const praise = reply.proved ? "Perfect: no plan is better" : "No better plan was found in time";
  const title = isBest ? praise : "There is a better plan";
  const line = (name, plan) => h("div.spread", h("dt", name), h("dd", outcomeView(plan, onBoss)));
  announce(`${title}.`);
  return h(
    "section.feedback.stack",
    { "aria-label": "Grade", mounted: scrollIntoView },
    h("h3", isBest && icon("star"), title),
    h("dl", line("Yours", reply), !isBest && line(reply.best.roll ? "Best, on average" : "Best", reply.best)),
    request.steps.some((step) => step.do === "rolled") &&
      h("p.muted", "The grade is for your choices, and leaves luck aside."),
    !isBest && h("details", h("summary", "Show the best plan"), h("div.stack", planBody(reply.best))),
  );
}

/** Draws the dice in hand, and under them the trades, skills and discards that take just the selected ones. */
function poolView(sitting, turn, table, position) {
  const { scratch } = sitting;
  const places = scratch.selected ?? [];
  const held = sitting.isWaiting || table.pending;
  const selected = places.map((place) => table.latest.pool[place]);
  const found = selected.length ? query("moves", "page.table", { position, selected }) : table;
  const toggle = (place) =>
    note(scratch, { selected: places.includes(place) ? places.filter((each) => each !== place) : [...places, place] });
  const one = (each, place) =>
    dieButton(each, () => toggle(place), {
      key: each,
      "aria-pressed": places.includes(place),
      "aria-disabled": held || null,
      ...(held && { onclick: null }),
    });
  const move = ({ action, text }) =>
    button(textWithDice(text), () => sitting.play(turn, action), { key: text, held: held || found.pending });
  const help = `Select dice, then a box or a trade.${table.latest.ready.length ? " For a skill, select the dice that pay and those that change." : ""}`;
  return [
    h("div.pool", { role: "group", "aria-label": "Your pool" }, table.latest.pool.map(one)),
    !selected.length && table.latest.pool.length > 0 && h("p.muted", help),
    found.error
      ? errorView(found.error)
      : h("div.row", { role: "group", "aria-label": "Moves" }, found.latest?.moves.map(move)),
  ];
}

/** Goes back to the best plan. The player's own steps since her last roll are taken back, if they are not saved yet. */
function showBestPlan(sitting) {
  const { actions = [] } = sitting.draft;
  sitting.isTrying = false;
  if (OWN_STEPS.includes(actions.at(-1)?.do))
    sitting.change({ actions: actions.slice(0, actions.findLastIndex((step) => !OWN_STEPS.includes(step.do)) + 1) });
  redraw();
}

export function practicePart(sitting, turn, heroes, tools, isTyping) {
  const { scratch } = sitting;
  const position = { ...turn.position, cards: sitting.cards, played: turn.played };
  const table = query("table", "page.table", { position });
  if (!table.latest)
    return {
      body: table.error ? errorView(table.error) : waitingView("Laying out the card…"),
      main: { label: "Waiting…" },
    };
  if (scratch.tableKey !== table.key)
    Object.assign(scratch, { tableKey: table.key, selected: [], hints: 0, isGraded: false });
  const { boxes, fed, outcome, played, ready } = table.latest;
  const isRolling = turn.rolling.length > 0;
  const request = { ...toQuestion(sitting, turn), steps: turn.played };
  const place = (box) => {
    const dice = scratch.selected.map((each) => table.latest.pool[each]);
    return dice.length ? sitting.play(turn, { do: "place", box, dice }) : notify("Select dice first, then their box.");
  };
  const result = outcome && { damage: 0, time: 0, loot: true, ...outcome };
  if (result && !scratch.hints && !scratch.isGraded)
    announce(`If you stop here: ${describeOutcome(result, turn.now.boss)}.`);
  const [stop, ...otherStops] = turn.choices;
  const skill = ({ name, text, by }) =>
    h("div", h("dt", by === "partner" ? `${name} (${heroes[1]})` : name), h("dd", textWithDice(text)));
  const body = h(
    "div.plan",
    FOCUS_FALLBACK,
    result && h("h3.verdict", h("small", "If you stop here "), outcomeView(result, turn.now.boss)),
    boardView(boxes, { fed, place, held: isRolling || sitting.isWaiting || table.pending }),
    !isRolling && poolView(sitting, turn, table, position),
    otherStops.map((choice) => button(choice.text, () => takeChoice(sitting, choice), { held: sitting.isWaiting })),
    h(
      "div.row.tools",
      button(HINT_LABELS[scratch.hints], () => note(scratch, { hints: scratch.hints + 1, isGraded: false }), {
        class: "quiet",
        off: isRolling || scratch.hints === REVEALS.length,
      }),
      button("Grade me", () => note(scratch, { isGraded: true, hints: 0 }), { class: "quiet", off: isRolling }),
      button("Best plan", () => showBestPlan(sitting), { class: "quiet" }),
      isTyping && tools,
    ),
    scratch.hints > 0 && hintView(request, scratch.hints),
    scratch.isGraded && gradeView(request, turn.now.boss),
    ready.length > 0 &&
      h("details", h("summary", `Skills and potions (${ready.length})`), h("dl.glossary", ready.map(skill))),
    played.length > 0 && h("details", h("summary", `Your steps (${played.length})`), stepList(played)),
  );
  if (isRolling) return { body, ...landingPart(sitting, turn, heroes, turn.rolling) };
  return { body, main: { label: stop.text, onclick: () => takeChoice(sitting, stop) } };
}
