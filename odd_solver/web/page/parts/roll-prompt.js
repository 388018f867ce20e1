// Asks how real dice landed.

import { h, redraw } from "../core/dom.js";
import { button } from "./controls.js";
import { dieButton, dieName, FACES } from "./dice.js";

let told = { key: null, faces: [] };

/** `roll` is such as `S S`. `key` tells this roll from the next, and `landed` gets the `rolled` step. */
export function rollPrompt(roll, key, landed, off = false) {
  if (told.key !== key) told = { key, faces: [] };
  const throws = roll.split(" ");
  const { faces } = told;
  const row = (each, index) => {
    const face = (pips) => {
      const onclick = () => {
        faces[index] = pips;
        redraw();
      };
      return dieButton(each + pips, { "aria-pressed": faces[index] === pips, onclick });
    };
    const label = `Die ${index + 1}: ${dieName(each)}`;
    return h("div.faces", { role: "group", "aria-label": label, class: faces[index] && "told" }, FACES.map(face));
  };
  const goOn = () => landed({ do: "rolled", dice: throws.map((each, index) => each + faces[index]) });
  return h(
    "section.ask",
    { "aria-label": "How did the dice land?" },
    h("h3", throws.length > 1 ? `Roll ${throws.length} dice. How did they land?` : "Roll the die. How did it land?"),
    throws.map(row),
    button("Go on", goOn, { class: "primary", off: off || throws.some((_, index) => !faces[index]) }),
  );
}
