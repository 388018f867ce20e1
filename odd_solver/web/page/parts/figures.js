// Damage, time and the like, as words and as badges.

import { h } from "../core/dom.js";
import { icon } from "./icons.js";

export const formatNumber = (figure) =>
  figure > 1e-9 && figure < 0.05 ? "<0.1" : String(Math.round(figure * 10) / 10);

export const formatCount = (figure, thing) =>
  `${formatNumber(figure)} ${thing}${formatNumber(figure) === "1" ? "" : "s"}`;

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

/** Lists what follows from an outcome at the table, each as a class and a sentence. */
export function listAftermath({ stairs_damage: stairs, healing, death, kill }) {
  const often = (chance) => (chance < 1 - 1e-9 ? ` ${formatPercent(chance)} of the time` : "");
  const isSure = Number.isInteger;
  const [more, tokens] = [`${formatNumber(stairs)} more damage`, formatCount(healing, "token")];
  return [
    kill > 0 && ["good", `This kills the boss and wins the game${often(kill)}!`],
    death > 0 && ["bad", `This is fatal${often(death)}.`],
    stairs > 0 && ["warn", isSure(stairs) ? `The stairs deal ${more}.` : `The stairs deal ${more} on average.`],
    healing > 0 && ["warn", isSure(healing) ? `To survive, you spend ${tokens} on Healing.` : "You may need Healing."],
  ].filter(Boolean);
}

export const describeOutcome = (outcome, onBoss) =>
  listFigures(outcome, onBoss)
    .map(([, text]) => text)
    .join(", ");

const figureView = (name, text) => h("span.figure", icon(name), text, " ");

export const outcomeView = (outcome, onBoss) =>
  h(
    "span.figures",
    listFigures(outcome, onBoss).map((part) => figureView(...part)),
  );
