// Asks how the dice of a skill or a potion landed.

import { redraw } from "../core/dom.js";
import { describeHand } from "../parts/dice.js";
import { ALL_COLORS, keypadView, listMissing } from "../parts/keypad.js";

/** Returns the `dock` and the `main` button. Once the `wanted` dice are in, it plays `steps` and then their result. */
export function landingPart(sitting, turn, heroes, wanted, steps = []) {
  const { scratch } = sitting;
  const key = JSON.stringify([wanted, steps]);
  const dice = scratch.landing?.key === key ? scratch.landing.dice : [];
  const goOn = (landed) => sitting.play(turn, ...steps, { do: "rolled", dice: landed });
  const change = (changed) => {
    scratch.landing = { key, dice: changed };
    if (!listMissing(wanted, changed).length) goOn(changed);
    redraw();
  };
  const rows = ALL_COLORS.filter((color) => wanted.some((kind) => kind.endsWith(color)));
  const isShared = wanted.some((kind) => kind.startsWith("p"));
  const dock = keypadView({
    dice,
    wanted,
    isStrict: true,
    rows,
    colors: rows,
    heroes: isShared ? heroes : [],
    scratch,
    change,
  });
  const isWhole = !listMissing(wanted, dice).length;
  const asking = {
    label: `Roll ${describeHand(wanted)}`,
    detail: `and tap how ${wanted.length > 1 ? "they" : "it"} landed`,
  };
  return { dock, main: isWhole ? { label: "Go on", onclick: () => goOn(dice) } : asking };
}
