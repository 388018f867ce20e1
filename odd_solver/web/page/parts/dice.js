// Draws dice from the solver's notation: `S5`, the partner's `pA3`, `H6:armor`, or `S` for a die not yet rolled.

import { h } from "../core/dom.js";

export const COLORS = { S: "yellow", A: "pink", M: "blue", H: "black" };
export const FACES = [1, 2, 3, 4, 5, 6];

const DIE = /^(p?)([SAMH])([1-6]?)(?::(\w+))?$/;
// An "A" that starts a sentence is a word, and not a pink die.
const DIE_IN_TEXT =
  /(\bp?[SAMH][1-6]\b(?::armor|:spell)?|(?<![\w'’])(?:p[SAMH]|[SMH]|(?<!^|[.:] )A|A(?! [a-z]))(?![\w'’]))/;

// The places of each face's pips, on a grid of three by three that is counted row by row.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
// Each colour has a shape of its own, for those who cannot tell the colours apart.
const ROUND = "m-3.3 0a3.3 3.3 0 1 0 6.6 0 3.3 3.3 0 1 0-6.6 0";
const SHAPES = { S: ROUND, A: "m0-4.1 4.1 4.1-4.1 4.1-4.1-4.1z", M: "m-3-3h6v6h-6z", H: ROUND };

/** Returns a die without its face: the `S` of `S5`, or the `pA` of `pA3`. */
export const toKind = (text) => text.replace(/[1-6].*/, "");

export function describeDie(text) {
  const [, partner, color, pips, only] = DIE.exec(text);
  return [partner && "partner's", COLORS[color], pips || "die", only && `for ${only} only`].filter(Boolean).join(" ");
}

/** Counts dice that are still to be rolled, as in `4 yellow, 2 pink`. */
export function describeHand(kinds) {
  const count = (color) => kinds.filter((kind) => kind.endsWith(color)).length;
  const counted = Object.keys(COLORS).filter(count);
  return counted.map((color) => `${count(color)} ${COLORS[color]}`).join(", ");
}

function drawFace(text) {
  const [, partner, color, pips, only] = DIE.exec(text);
  const drawPip = (place) => `M${9 + 9 * (place % 3)} ${9 + 9 * Math.floor(place / 3)}${SHAPES[color]}`;
  const d = PIPS[Number(pips)].map(drawPip).join("");
  return {
    class: [COLORS[color], partner && "partners", only && "restricted"].filter(Boolean).join(" "),
    face: h("svg", { viewBox: "0 0 36 36", "aria-hidden": true }, d && h("path", { d })),
  };
}

export function die(text) {
  const { face, ...props } = drawFace(text);
  return h("span.die", { ...props, role: "img", "aria-label": describeDie(text) }, face);
}

/** A die to tap. With `off` it ignores taps. */
export function dieButton(text, onclick, { off = false, ...more } = /** @type {Record<string, any>} */ ({})) {
  const { face, ...props } = drawFace(text);
  const state = { "aria-label": describeDie(text), "aria-disabled": off || null, onclick: off ? null : onclick };
  return h("button.die", { ...props, type: "button", ...state, ...more }, face);
}

/** Shows a text with its dice as pictures. */
export const textWithDice = (text) =>
  h(
    "span.sentence",
    text.split(DIE_IN_TEXT).map((part, index) => (index % 2 ? die(part) : part)),
  );

/** Returns a text with its dice in words, for a screen reader. */
export const speakDice = (text) => text.replace(new RegExp(DIE_IN_TEXT, "g"), describeDie);
