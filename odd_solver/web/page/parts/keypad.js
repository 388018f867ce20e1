// The keypad for dice. It takes taps, arrow keys, and typed text such as `s53 a4`.

import { h, redraw } from "../core/dom.js";
import { announce } from "../core/notice.js";
import { button, radioGroup } from "./controls.js";
import { COLORS, describeDie, die, dieButton, FACES, toKind } from "./dice.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -FACES.length, ArrowDown: FACES.length };

// The key that Tab stops at. A typed digit adds a die of its colour.
let cursor = "S1";
// True if the last key was a digit. A space then separates two dice, and does not press the focused button.
let typing = false;
// Handles a key for the keypad that is on the screen.
let onKey = null;

/** Returns those of the `wanted` dice, such as `S` or `pA`, that the entered `dice` do not yet cover. */
export function listMissing(wanted, dice) {
  const left = dice.map(toKind);
  return wanted.filter((kind) => !(left.includes(kind) && left.splice(left.indexOf(kind), 1)));
}

/** Shows the entered dice, each of which a tap takes back, and a blank for each one that is still `missing`. */
function trayView(dice, missing, change) {
  const remove = (place) => {
    announce(`Removed ${describeDie(dice[place])}`);
    change(dice.toSpliced(place, 1));
  };
  const one = (each, place) => dieButton(each, () => remove(place), { "aria-label": `Remove ${describeDie(each)}` });
  const hint = !dice.length && !missing.length && h("span.muted", "Tap each die that you rolled.");
  const clear = button("Clear", () => change([]), {
    class: "quiet",
    off: !dice.length,
    "aria-label": "Clear the dice",
  });
  const blanks = h("span.blanks", { "aria-hidden": true }, missing.map(die));
  return h(
    "div.tray",
    h("div.rolled", { role: "group", "aria-label": "Your roll" }, dice.map(one), blanks, hint),
    clear,
  );
}

function handleKey(event, keys, add, takeBack) {
  const letter = event.key.toUpperCase();
  const isInside = Boolean(event.target.closest(".keypad"));
  const separates = typing && letter === " ";
  typing = FACES.includes(Number(letter));
  if (event.key in ARROWS && isInside) cursor = keys.at((keys.indexOf(cursor) + ARROWS[event.key]) % keys.length);
  else if (keys.includes(`${letter}1`)) cursor = `${letter}1`;
  else if (typing) add(cursor[0] + letter);
  else if (event.key === "Backspace") takeBack();
  else if (!separates) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (document.querySelectorAll(".keypad button")[keys.indexOf(cursor)]).focus();
  redraw();
}

addEventListener("keydown", (event) => {
  const isElsewhere = /** @type {Element} */ (event.target).closest(
    "input:not([type=radio]), select, textarea, dialog",
  );
  if (!isElsewhere && !(event.ctrlKey || event.metaKey || event.altKey) && document.querySelector(".keypad"))
    onKey(event);
});

/**
 * Draws the keypad and its tray. `change` is called with the new list of dice.
 *
 * `wanted` lists the dice to roll, if they are known, and with `isStrict` no others can be entered. `rows` are the
 * colours that have keys, and `colors` those whose keys work. With two `heroes`, the keys are for the first one who has
 * dice missing, unless the player has chosen a seat, which `scratch` remembers.
 */
export function keypadView({ dice, wanted, isStrict, rows, colors, heroes, scratch, change }) {
  const missing = listMissing(wanted, dice);
  const seat =
    heroes.length < 2 ? "" : (scratch.seat ?? (missing.length && missing.every((kind) => kind.length > 1) ? "p" : ""));
  const keys = rows.flatMap((color) => FACES.map((pips) => color + pips));
  const works = (key) => (isStrict ? missing.includes(seat + key[0]) : colors.includes(key[0]));
  if (!keys.includes(cursor)) cursor = keys[0];
  const setDice = (changed) => {
    if (!changed.length) scratch.seat = undefined;
    change(changed);
  };
  const add = (key) => {
    if (!works(key)) return;
    cursor = key;
    announce(`Die ${dice.length + 1}: ${describeDie(seat + key)}`);
    setDice([...dice, seat + key]);
  };
  onKey = (event) => handleKey(event, keys, add, () => dice.length && setDice(dice.slice(0, -1)));
  const chooseSeat = (chosen) => {
    scratch.seat = chosen;
    redraw();
  };
  const seats = heroes.map((name, place) => [place ? "p" : "", name]);
  const key = (each) =>
    dieButton(seat + each, () => add(each), { tabindex: each === cursor ? 0 : -1, off: !works(each) });
  return h(
    "div.dock",
    trayView(dice, missing, setDice),
    heroes.length > 1 && radioGroup("Dice of", seats, seat, chooseSeat, { hideLegend: true }),
    h("div.keypad", { role: "toolbar", "aria-label": "Add a die", "aria-describedby": "keys" }, keys.map(key)),
    h("p.keys", { id: "keys" }, "You can also type, as in s53 a4 m6 h2. Backspace takes a die back."),
  );
}

export const ALL_COLORS = Object.keys(COLORS);
