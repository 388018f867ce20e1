// Entering a roll: by tapping dice, by arrow keys, or by typing such as `s53 a4`.

import { h, redraw } from "../core/dom.js";
import { announce } from "../core/notice.js";
import { button, segments } from "../parts/controls.js";
import { COLORS, dieButton, dieName, FACES } from "../parts/dice.js";
import { current, go } from "./address.js";

const KEYS = Object.keys(COLORS).flatMap((color) => FACES.map((pips) => color + pips));
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -FACES.length, ArrowDown: FACES.length };
const SEATS = [
  ["", "Hero"],
  ["p", "Partner"],
];

let cursor = 0; // The one key that Tab stops at. Its colour is that of a typed digit.
let seat = "";
let typing = false; // Whether the last key was a digit. A space then parts two dice, and presses no button.

const owner = () => (current().partner ? seat : "");

function setRoll(roll, said, run = "dice") {
  go({ roll, ...(current().mode === "odds" && { mode: "plan" }) }, run);
  announce(said);
}

function add(key) {
  cursor = KEYS.indexOf(key);
  const roll = [...current().roll, owner() + key];
  setRoll(roll, `Die ${roll.length}: ${dieName(roll.at(-1))}`);
}

function remove(place) {
  const { roll } = current();
  if (roll[place])
    setRoll(
      roll.filter((_, index) => index !== place),
      `Removed ${dieName(roll[place])}`,
    );
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  const letter = event.key.toUpperCase();
  const parts = typing && letter === " ";
  typing = FACES.includes(Number(letter));
  if (event.key in ARROWS) cursor = (cursor + ARROWS[event.key] + KEYS.length) % KEYS.length;
  else if (letter in COLORS) cursor = KEYS.indexOf(`${letter}1`);
  else if (typing) add(KEYS[cursor][0] + letter);
  else if (event.key === "Backspace") remove(current().roll.length - 1);
  else if (!parts) return;
  event.preventDefault();
  event.currentTarget.querySelectorAll(".keypad button")[cursor].focus();
  redraw();
}

function tray(roll) {
  const one = (each, place) =>
    dieButton(each, { "aria-label": `Remove ${dieName(each)}`, onclick: () => remove(place) });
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

/** Clears the dice, with any other changes, and brings the player back to where she enters them. */
export function nextRoll(changes) {
  seat = "";
  go({ ...changes, roll: [] });
  document.querySelector(".question").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function chooseSeat(chosen) {
  seat = chosen;
  redraw();
}

export function diceEntry(now) {
  const key = (each, index) =>
    dieButton(owner() + each, { tabindex: index === cursor ? 0 : -1, onclick: () => add(each) });
  return h(
    "div.stack.entry",
    { onkeydown: onKey },
    now.partner && h("div.inline", segments("Dice of", SEATS, seat, chooseSeat)),
    h("div.keypad", { role: "toolbar", "aria-label": "Add a die", "aria-describedby": "keys" }, KEYS.map(key)),
    tray(now.roll),
    h("p.muted.keys", { id: "keys" }, "On the dice, you can also type: s53 a4 m6 h2. Backspace takes one back."),
  );
}
