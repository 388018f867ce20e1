// Asks the player which faces her real dice show.

import { h, redraw } from "../core/dom.js";
import { button } from "./controls.js";
import { describeDie, dieButton, FACES } from "./dice.js";

let entered = { key: null, faces: [] };

/** `roll` lists the colours, as in `S S`. A new `key` clears the answers. `onLanded` is called with a `rolled` step. */
export function rollPrompt(roll, key, onLanded, off = false) {
  if (entered.key !== key) entered = { key, faces: [] };
  const dice = roll.split(" ");
  const { faces } = entered;
  const row = (each, index) => {
    const face = (pips) => {
      const onclick = () => {
        faces[index] = pips;
        redraw();
      };
      return dieButton(each + pips, { "aria-pressed": faces[index] === pips, onclick });
    };
    const label = `Die ${index + 1}: ${describeDie(each)}`;
    return h("div.faces", { role: "group", "aria-label": label, class: faces[index] && "answered" }, FACES.map(face));
  };
  const goOn = () => onLanded({ do: "rolled", dice: dice.map((each, index) => each + faces[index]) });
  return h(
    "section.ask",
    { "aria-label": "How did the dice land?" },
    h("h3", dice.length > 1 ? `Roll ${dice.length} dice. How did they land?` : "Roll the die. How did it land?"),
    dice.map(row),
    button("Go on", goOn, { class: "primary", off: off || dice.some((_, index) => !faces[index]) }),
  );
}
