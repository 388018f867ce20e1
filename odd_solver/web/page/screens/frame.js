// The parts that every screen has: the header, and the bar with the main button.

import { h } from "../core/dom.js";
import { holdTaps, isBusy } from "../core/notice.js";
import { changeSetting, getSetting } from "../core/settings.js";
import { button, iconButton } from "../parts/controls.js";
import { textWithDice } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { openDialog } from "../state/route.js";

// A label of more characters than this is set in smaller type, to fit the button.
const LONG_LABEL = 28;

export function headerView(sitting) {
  const tab = (name, label, isOpen) => h("a", { href: `#tab=${name}`, "aria-current": isOpen ? "page" : null }, label);
  const opener = (name, label, dialog) =>
    iconButton(name, label, () => openDialog(dialog), { "aria-haspopup": "dialog" });
  return h(
    "div.top",
    h("h1", h("img", { src: "page/icon.svg", alt: "" }), h("span", "odd-solver")),
    h(
      "nav.tabs",
      { "aria-label": "Sections" },
      tab("table", "Table", !sitting.isGame),
      tab("game", "Full game", sitting.isGame),
    ),
    h(
      "div.tools",
      !sitting.isGame && opener("words", "Type a sentence", "sentence"),
      sitting.doc && opener("share", "Share", "share"),
      opener("menu", "Menu", "menu"),
    ),
  );
}

/**
 * The main button. Without an `onclick` it only says what the page waits for. It `isFree` if it does not depend on the
 * solver's reply, and `isSoft` if it is not the usual way on.
 * @typedef {{ label: string, detail?: any, onclick?: () => void, isFree?: boolean, isSoft?: boolean }} Main
 */

/** @param {Main} main */
export function barView(sitting, main) {
  const { label, detail, onclick, isFree, isSoft } = main;
  const press = () => {
    holdTaps();
    onclick();
  };
  const hints = getSetting("hints");
  const held = isFree ? isBusy() : sitting.isWaiting;
  return h(
    "div.bar",
    button([icon("undo"), "Undo"], () => sitting.undo(), { class: "side", off: !sitting.canUndo, held: isBusy() }),
    button([h("b", textWithDice(label)), " ", detail && h("small", detail)], press, {
      class: `main${isSoft ? " soft" : ""}${label.length > LONG_LABEL ? " long" : ""}`,
      off: !onclick,
      held,
    }),
    button([icon("hint"), "Hints"], () => changeSetting("hints", !hints), { class: "side", "aria-pressed": hints }),
  );
}
