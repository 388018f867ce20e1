// Draws dice from the server's notation: `S5`, the partner's `pA3`, `H6:armor`, or `S` for a die not yet rolled.

import { h } from "../core/dom.js";

export const COLORS = { S: "strength", A: "agility", M: "magic", H: "heroic" };
export const FACES = [1, 2, 3, 4, 5, 6];

const DIE = /^(p?)([SAMH])([1-6]?)(?::(\w+))?$/;
const DIE_OR_BRACKETS = /(\(.*?\)|\bp?[SAMH][1-6]\b(?::armor|:spell)?|(?<=\broll (?:p?[SAMH] )*)p?[SAMH]\b)/;

export function describeDie(text) {
  const [, partner, color, pips, only] = DIE.exec(text);
  return [partner && "partner's", COLORS[color], pips || "die", only && `for ${only} only`].filter(Boolean).join(" ");
}

function drawFace(text) {
  const [, partner, color, pips, only] = DIE.exec(text);
  const note = [partner && "P2", only].filter(Boolean).join(" ");
  return { color: COLORS[color], face: [h("i", color), h("b", pips || "?"), note && h("small", note)] };
}

export function die(text) {
  const { color, face } = drawFace(text);
  return h("span.die", { class: color, role: "img", "aria-label": describeDie(text) }, face);
}

export function dieButton(text, props) {
  const { color, face } = drawFace(text);
  return h("button.die", { class: color, type: "button", "aria-label": describeDie(text), ...props }, face);
}

/** Shows a sentence with its dice as pictures. Text in brackets is left alone, since there `S5` names a box. */
export const sentenceWithDice = (sentence) =>
  h(
    "span.sentence",
    sentence.split(DIE_OR_BRACKETS).map((part, index) => (index % 2 && DIE.test(part) ? die(part) : part)),
  );
