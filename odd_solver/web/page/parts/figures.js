// Damage, time and the like, as words and as badges.

import { h } from "../core/dom.js";
import { icon } from "./icons.js";

export const formatNumber = (figure) =>
  figure > 1e-9 && figure < 0.005 ? "<0.01" : String(Math.round(figure * 100) / 100);

export const formatCount = (figure, thing) => `${formatNumber(figure)} ${thing}${figure === 1 ? "" : "s"}`;

/** Formats a probability. It shows 0% or 100% only if that is exact. */
export function formatPercent(chance, decimals = 0) {
  const least = 10 ** -decimals;
  const shown = (100 * chance).toFixed(decimals);
  if (chance > 0 && Number(shown) === 0) return `<${least}%`;
  return chance < 1 - 1e-9 && Number(shown) === 100 ? `>${100 - least}%` : `${shown}%`;
}

/** Lists the figures of an outcome, or of a mean outcome, each as the name of an icon and a text. */
function listFigures({ damage, time, hits, tokens, loot }, onBoss) {
  const kept = Number(loot);
  return [
    ["damage", `${formatNumber(damage)} damage`],
    !onBoss && ["time", `${formatNumber(time)} time`],
    (onBoss || hits) && ["hits", hits < 0 ? `boss heals ${formatNumber(-hits)}` : formatCount(hits, "hit")],
    tokens && ["tokens", formatCount(tokens, "potion")],
    kept < 1 - 1e-9 && ["loot", kept ? `loot ${formatPercent(kept)}` : "no loot"],
  ].filter(Boolean);
}

export const describeOutcome = (outcome, onBoss) =>
  listFigures(outcome, onBoss)
    .map(([, text]) => text)
    .join(", ");

export const figureView = (name, text) => h("span.figure", { class: name }, icon(name), text, " ");

export const outcomeView = (outcome, onBoss) =>
  h(
    "span.figures",
    listFigures(outcome, onBoss).map((part) => figureView(...part)),
  );
