// Dice, written as the server writes them: `S5`, the partner's `pA3`, `H6:armor`, or a bare `S` that is yet to land.

import { h } from "../core/dom.js";

export const COLORS = { S: "strength", A: "agility", M: "magic", H: "heroic" };
export const FACES = [1, 2, 3, 4, 5, 6];

const DIE = /^(p?)([SAMH])([1-6]?)(?::(\w+))?$/;
const IN_TEXT = /(\(.*?\)|\bp?[SAMH][1-6]\b(?::armor|:spell)?|(?<=\broll (?:p?[SAMH] )*)p?[SAMH]\b)/;

export function dieName(text) {
  const [, partner, color, pips, only] = DIE.exec(text);
  return [partner && "partner's", COLORS[color], pips || "die", only && `for ${only} only`].filter(Boolean).join(" ");
}

function marks(text) {
  const [, partner, color, pips, only] = DIE.exec(text);
  const note = [partner && "P2", only].filter(Boolean).join(" ");
  return { color: COLORS[color], face: [h("i", color), h("b", pips || "?"), note && h("small", note)] };
}

export function die(text) {
  const { color, face } = marks(text);
  return h("span.die", { class: color, role: "img", "aria-label": dieName(text) }, face);
}

export function dieButton(text, props) {
  const { color, face } = marks(text);
  return h("button.die", { class: color, type: "button", "aria-label": dieName(text), ...props }, face);
}

/** A sentence of the server's with its dice drawn. What stands in brackets names boxes, not dice. */
export const withDice = (sentence) =>
  h(
    "span.sentence",
    sentence.split(IN_TEXT).map((part, index) => (index % 2 && DIE.test(part) ? die(part) : part)),
  );
