// The keypad for a roll. It takes taps, arrow keys, and typed text such as `s53 a4`.

import { h, redraw } from "../core/dom.js";
import { announce } from "../core/notice.js";
import { button, radioGroup } from "../parts/controls.js";
import { COLORS, describeDie, dieButton, FACES } from "../parts/dice.js";
import { getState, updateState } from "./address.js";

const KEYS = Object.keys(COLORS).flatMap((color) => FACES.map((pips) => color + pips));
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -FACES.length, ArrowDown: FACES.length };
const SEATS = [
  ["", "Hero"],
  ["p", "Partner"],
];

// The index of the key that Tab stops at. A typed digit adds a die of this key's colour.
let cursor = 0;
let seat = "";
// True if the last key was a digit. A space then separates two dice, and does not press the focused button.
let typing = false;

const getSeatPrefix = () => (getState().partner ? seat : "");

function setRoll(roll, announcement, group = "dice") {
  updateState({ roll, ...(getState().mode === "odds" && { mode: "plan" }) }, group);
  announce(announcement);
}

function addDie(key) {
  cursor = KEYS.indexOf(key);
  const roll = [...getState().roll, getSeatPrefix() + key];
  setRoll(roll, `Die ${roll.length}: ${describeDie(roll.at(-1))}`);
}

function removeDie(place) {
  const { roll } = getState();
  if (roll[place])
    setRoll(
      roll.filter((_, index) => index !== place),
      `Removed ${describeDie(roll[place])}`,
    );
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  const letter = event.key.toUpperCase();
  const separates = typing && letter === " ";
  typing = FACES.includes(Number(letter));
  if (event.key in ARROWS) cursor = (cursor + ARROWS[event.key] + KEYS.length) % KEYS.length;
  else if (letter in COLORS) cursor = KEYS.indexOf(`${letter}1`);
  else if (typing) addDie(KEYS[cursor][0] + letter);
  else if (event.key === "Backspace") removeDie(getState().roll.length - 1);
  else if (!separates) return;
  event.preventDefault();
  event.currentTarget.querySelectorAll(".keypad button")[cursor].focus();
  redraw();
}

function rollView(roll) {
  const one = (each, place) =>
    dieButton(each, { "aria-label": `Remove ${describeDie(each)}`, onclick: () => removeDie(place) });
  return h(
    "div.tray",
    h(
      "div.rolled",
      { role: "group", "aria-label": "Your roll" },
      roll.length ? roll.map(one) : h("p.muted", "Tap each die that you rolled."),
    ),
    roll.length > 0 &&
      button("Clear", () => setRoll([], "Dice cleared", null), { class: "quiet", "aria-label": "Clear the dice" }),
  );
}

/** Clears the dice, applies any other changes to the state, and scrolls back to the keypad. */
export function startNextRoll(changes) {
  seat = "";
  updateState({ ...changes, roll: [] });
  /** @type {HTMLElement} */ (document.querySelector(".question")).focus({ preventScroll: true });
  scrollTo(0, 0);
}

function chooseSeat(chosen) {
  seat = chosen;
  redraw();
}

export function diceEntry(state) {
  const key = (each, index) =>
    dieButton(getSeatPrefix() + each, { tabindex: index === cursor ? 0 : -1, onclick: () => addDie(each) });
  return h(
    "div.stack.entry",
    { onkeydown: onKey },
    state.partner && h("div.inline", radioGroup("Dice of", SEATS, seat, chooseSeat)),
    h("div.keypad", { role: "toolbar", "aria-label": "Add a die", "aria-describedby": "keys" }, KEYS.map(key)),
    rollView(state.roll),
    h("p.muted.keys", { id: "keys" }, "On the dice, you can also type: s53 a4 m6 h2. Backspace takes one back."),
  );
}
