// The screen between encounters: any loot that waits, the doors, and the cards to choose from.

import { h } from "../core/dom.js";
import { announce, isBusy } from "../core/notice.js";
import { drawing } from "../parts/art.js";
import { choiceButton } from "../parts/choices.js";
import { button } from "../parts/controls.js";
import { formatCount } from "../parts/figures.js";
import { icon } from "../parts/icons.js";
import { getAdvice } from "../state/advice.js";
import { cardGrid } from "./card-grid.js";
import { copyButton, takeChoice, whyButton } from "./decision.js";
import { newsView } from "./news.js";
import { openSetup } from "./setup.js";

const EXAMPLE = "#v=2&card=goblin&open_doors=2&roll=S5+S3+S2+S1+A4+A2+M4&skills=crushing-blow";
const AT_A_DOOR = ["open", "enter", "sneak"];

/** Offers the best way to take the card as each kind of loot. */
function lootView(sitting, turn, advice) {
  const all = turn.choices.filter(({ action }) => action.do === "loot");
  const kinds = Map.groupBy(all, ({ action }) => action.kind);
  const shown = [...kinds.values()].map((alike) => advice.best(alike) ?? alike[0]);
  const one = (choice) =>
    choiceButton(choice, all, advice, () => takeChoice(sitting, choice), { held: sitting.isWaiting });
  return h(
    "section.spoils",
    { "aria-label": "Loot" },
    h("div.spread", h("h2", icon("loot"), "Loot"), h("div.row", copyButton(sitting, turn), whyButton("All choices"))),
    h("div.choices", shown.map(one)),
  );
}

/** Draws the doors of a game that the page deals. */
function dealtDoorsView(sitting, turn, advice) {
  const held = sitting.isWaiting;
  const best = advice.best(turn.choices)?.action;
  const open = turn.choices.find(({ action }) => action.do === "open");
  const face = ({ id, name, kind, xp, loot }) => {
    const label = [
      h("b", name),
      " ",
      h("small", `${kind === "peril" ? "Peril" : "Foe"}, ${xp} XP`),
      " ",
      h("small", loot.join(" or ")),
    ];
    return button(label, () => sitting.face({ card: id }), {
      class: `open-door ${kind}${best?.card === id ? " best" : ""}`,
      held,
      key: id,
    });
  };
  const closed = button(drawing("door"), () => takeChoice(sitting, open), {
    class: "closed-door",
    "aria-label": "Open a closed door",
    off: !open,
    held,
  });
  const doors = [turn.doors.map(face), Array(turn.now.closed ?? 0).fill(closed)].flat();
  const empty = h(
    "div.scene",
    drawing(turn.now.deck ? "door" : "stairs"),
    h("p.muted", turn.now.deck ? "No doors are left. Explore to deal new ones." : "Only the stairs are left."),
  );
  return doors.length ? h("div.doors", { role: "group", "aria-label": "Doors" }, doors) : empty;
}

function welcomeView() {
  const text = "Tap the card that you face, then your dice, and the plan appears. ";
  return h(
    "div.welcome",
    drawing("door"),
    h("div", h("h2", "The best play of your dice"), h("p", text, h("a", { href: EXAMPLE }, "See an example"))),
  );
}

function describeDoors(sitting, turn) {
  if (turn?.phase === "draw") return "Which card did you draw as XP?";
  if (turn?.phase === "loot") return "Or go straight to the next card";
  if (turn?.phase === "stairs" && !turn.choices.some(({ action }) => action.do === "stay")) return "No door is left";
  if (turn?.phase === "stairs")
    return sitting.isDealt ? "The stairs show. Descend, or stay?" : "Descend, or stay and face a card";
  return sitting.isDealt ? "Choose a door" : "Which card do you face?";
}

function chooseMain(sitting, turn, advice, isBlank) {
  const waiting = { label: sitting.isDealt ? "Choose a door" : "Tap the card that you face" };
  if (isBlank)
    return {
      label: "Set up a game",
      detail: "to keep count, and to ask the advisor",
      onclick: () => openSetup(sitting),
      isFree: true,
    };
  if (!turn) return waiting;
  if (advice.pending) return { label: "The advisor is thinking…" };
  const moves = turn.choices.filter(({ action }) => action.do !== "heal");
  const usual =
    moves.length === 1 && turn.now.closed != null
      ? moves[0]
      : sitting.isDealt && moves.find(({ action }) => action.do === "open");
  const choice = advice.best(turn.choices) ?? usual;
  if (!choice) return turn.phase === "loot" ? { label: "Tap your loot" } : waiting;
  if (choice.action.do === "open" && !sitting.isDealt) return { label: "Open a door, and tap its card" };
  return { label: choice.text, onclick: () => takeChoice(sitting, choice) };
}

export function doorsScreen(sitting, turn, catalog) {
  const advice = getAdvice(sitting, turn);
  const table = turn?.now ?? sitting.doc.table;
  const isBlank = !sitting.isGame && !table.hero && !table.dungeon && table.health == null && table.deck == null;
  const isCounted = ({ action }) => action.do !== "explore" || table.deck != null;
  const moves = (turn?.choices ?? []).filter(
    (each) => ![...AT_A_DOOR, "loot"].includes(each.action.do) && isCounted(each),
  );
  // If the best choice is a door, a figure on one of these buttons would look like advice to press it.
  const rivals = moves.includes(advice.best(turn?.choices ?? [])) ? turn.choices : [];
  const move = (choice) =>
    choiceButton(choice, rivals, advice, () => takeChoice(sitting, choice), { held: sitting.isWaiting });
  const question = describeDoors(sitting, turn);
  const closed =
    !sitting.isDealt && table.closed != null && h("span.count", icon("door"), formatCount(table.closed, "closed door"));
  if (turn && !isBusy()) announce([...turn.events, turn.phase === "loot" ? turn.prompt : question].join(" "));
  const isOnlyMove = turn?.choices.length === 1 && table.closed != null;
  const hasLoot = turn?.phase === "loot";
  const body = [
    isBlank && !turn?.events.length ? welcomeView() : newsView(turn?.events),
    hasLoot
      ? lootView(sitting, turn, advice)
      : moves.length > 0 &&
        !isOnlyMove &&
        h("div.choices.moves", moves.map(move), advice.ranked.length > 0 && whyButton()),
    h("div.spread", h("h2.question", question), closed),
    sitting.isDealt ? dealtDoorsView(sitting, turn, advice) : cardGrid(sitting, turn, catalog),
  ];
  return { name: "between", body, main: chooseMain(sitting, turn, advice, isBlank) };
}
