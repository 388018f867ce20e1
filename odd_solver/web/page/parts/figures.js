// Damage, time and the like, as words and as badges.

import { h } from "../core/dom.js";
import { icon } from "./icons.js";

export const number = (figure) => (figure > 1e-9 && figure < 0.005 ? "<0.01" : String(Math.round(figure * 100) / 100));

export const counted = (figure, thing) => `${number(figure)} ${thing}${figure === 1 ? "" : "s"}`;

/** A chance that never rounds to impossible or certain unless it is. */
export function percent(chance, decimals = 0) {
  const least = 10 ** -decimals;
  const shown = (100 * chance).toFixed(decimals);
  if (chance > 0 && Number(shown) === 0) return `<${least}%`;
  return chance < 1 - 1e-9 && Number(shown) === 100 ? `>${100 - least}%` : `${shown}%`;
}

/** What an outcome, or the mean of several, comes to: pairs of an icon's name and words. */
function parts({ damage, time, hits, tokens, loot }, onBoss) {
  const kept = Number(loot);
  return [
    ["damage", `${number(damage)} damage`],
    !onBoss && ["time", `${number(time)} time`],
    (onBoss || hits) && ["hits", hits < 0 ? `boss heals ${number(-hits)}` : counted(hits, "hit")],
    tokens && ["tokens", counted(tokens, "potion")],
    kept < 1 - 1e-9 && ["loot", kept ? `loot ${percent(kept)}` : "no loot"],
  ].filter(Boolean);
}

export const outcomeText = (outcome, onBoss) =>
  parts(outcome, onBoss)
    .map(([, text]) => text)
    .join(", ");

export const figure = (name, text) => h("span.figure", { class: name }, icon(name), text, " ");

export const figures = (outcome, onBoss) =>
  h(
    "span.figures",
    parts(outcome, onBoss).map((part) => figure(...part)),
  );
