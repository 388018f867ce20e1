// The screen of an encounter: its card, then the choices before the roll or the plan for it, and the keypad.

import { findCard, findName } from "../core/catalog.js";
import { h, redraw } from "../core/dom.js";
import { button, iconButton, noteView, radioGroup } from "../parts/controls.js";
import { describeHand, die, textWithDice } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { ALL_COLORS, keypadView, listMissing } from "../parts/keypad.js";
import { dropDiceSteps } from "../state/sitting.js";
import { getSetting } from "../core/settings.js";
import { beforeRollPart } from "./before-roll.js";
import { copyButton } from "./decision.js";
import { newsView } from "./news.js";
import { planPart } from "./plan.js";
import { practicePart } from "./practice.js";
import { getShownTable, listHeroNames } from "./status.js";

function titleView(sitting, turn, catalog) {
  const { card } = sitting.draft;
  const room = turn?.room;
  const printed = findCard(catalog, room?.copy?.card ?? card);
  const name = room?.name ?? printed?.name ?? card ?? findName(catalog.bosses, sitting.doc.table.boss);
  const option = turn?.position && printed?.data.options?.[room.option]?.name;
  const facts = room?.copy && [`${room.copy.xp} XP`, ...room.copy.loot].join(" · ");
  const back = (card || !sitting.isGame) && iconButton("back", "Choose another card", () => sitting.face({}));
  const title = h("div", h("h2.title", name, option && h("span", `: ${option}`)), facts && h("small", facts));
  return h("div.card-head", back, title, turn && !turn.position && copyButton(sitting, turn));
}

function rulesView(sitting, { room }) {
  const doors = [1, 2, 3, 4].map((count) => [count, count]);
  const choose = (count) => sitting.change({ open_doors: count, actions: dropDiceSteps(sitting.draft.actions) });
  return [
    room.rules && h("p.rule", room.ability && h("b", `${room.ability}. `), textWithDice(room.rules)),
    room.open_doors &&
      !sitting.isGame &&
      h("div.inline", radioGroup("Open doors", doors, sitting.draft.open_doors ?? room.open_doors, choose)),
  ];
}

function rollKeypad(sitting, turn, catalog) {
  const change = (roll) => {
    if (!turn?.position) sitting.scratch.showsKeypad = undefined;
    // Dice that are cleared are rolled anew, so the choices that come before the roll are open again.
    if (!roll.length && sitting.doc.table?.at === "roll")
      sitting.edit({ at: "door" }, { roll, actions: [], ready: false });
    else
      sitting.change({
        roll,
        actions: dropDiceSteps(sitting.draft.actions),
        ready: roll.length > 0 && sitting.draft.ready && !sitting.isGame,
      });
  };
  const wanted = turn?.hand ?? [];
  return keypadView({
    dice: sitting.draft.roll ?? [],
    wanted,
    isStrict: sitting.isGame && wanted.length > 0,
    rows: ALL_COLORS,
    colors: [...(turn?.room.colors ?? ALL_COLORS), ...wanted.map((kind) => kind.at(-1))],
    heroes: listHeroNames(getShownTable(sitting), catalog),
    scratch: sitting.scratch,
    change,
  });
}

/** Opens the keypad or closes it. Unless it is drawn `asText`, the button shows the roll. */
function rollButton(sitting, isOpen, asText) {
  const toggle = () => {
    sitting.scratch.showsKeypad = !isOpen;
    redraw();
  };
  if (asText) return button(isOpen ? "Hide the keys" : "Change my dice", toggle, { class: "quiet", key: "keys" });
  const label = [h("span.sr-only", "Change the roll: "), h("span.rolled", sitting.draft.roll.map(die)), icon("edit")];
  return h("div.dock.closed", button(label, toggle, { class: "strip" }));
}

export function encounterScreen(sitting, turn, catalog) {
  const roll = sitting.draft.roll ?? [];
  const head = [newsView(turn?.events), titleView(sitting, turn, catalog), turn && rulesView(sitting, turn)];
  if (!turn?.position) {
    const { body, main } = beforeRollPart(sitting, turn);
    return {
      name: "encounter",
      body: [head, body],
      main,
      dock: !sitting.isDealt && rollKeypad(sitting, turn, catalog),
    };
  }
  // The keys stay while dice seem to be missing, or if nothing says how many there are.
  const isWhole = turn.hand ? !listMissing(turn.hand, roll).length : false;
  const isFromLink = sitting.isLink && !sitting.past.length;
  const isOpen =
    roll.length > 0 &&
    (sitting.scratch.showsKeypad ?? !(isWhole || isFromLink || turn.draft.ready || turn.played.length));
  const isTrying = sitting.isTrying ?? (sitting.isDealt && !getSetting("hints"));
  const tools = roll.length > 0 && rollButton(sitting, isOpen, true);
  const part = (isTrying ? practicePart : planPart)(sitting, turn, listHeroNames(turn.now, catalog), tools, isOpen);
  const paid = turn.table?.at === "roll" ? "Due before the roll, and not in the result: " : "Before the roll: ";
  const rolls = turn.hand?.length ? ` You roll ${describeHand(turn.hand)}.` : "";
  const notes = [
    turn.due.length > 0 && h("p.due", h("b", paid), turn.due.join(" ")),
    turn.left_out.length > 0 &&
      noteView("warn", textWithDice(`Not rolled here, and so left out: ${turn.left_out.join(" ")}.${rolls}`)),
  ];
  const dock = isOpen
    ? rollKeypad(sitting, turn, catalog)
    : (part.dock ?? (roll.length > 0 && rollButton(sitting, false, false)));
  return { name: "rolled-encounter", body: [head, notes, part.body], main: part.main, dock };
}
