// The boxes of an encounter, with the dice on them.

import { h } from "../core/dom.js";
import { button } from "./controls.js";
import { describeDie, die } from "./dice.js";
import { formatCount } from "./figures.js";
import { icon } from "./icons.js";

export const BOX_COLORS = { strength: "yellow", agility: "pink", magic: "blue", any: "grey" };

// Up to this many of one mark are drawn one by one, as on the card.
const MAX_MARKS = 3;
// A wide box takes two places. With more places than this, the boxes are drawn smaller.
const MAX_LARGE_PLACES = 8;

function marksView(box) {
  const total = box.damage + box.time + box.hits;
  const draw = (name) =>
    box[name] > 1 && total > MAX_MARKS
      ? [h("b", { "data-number": box[name] }), icon(name)]
      : Array(box[name]).fill(icon(name));
  return h("span.marks", box.armor && icon("armor"), ["damage", "time", "hits"].map(draw));
}

function describeBox(box, state, isFed) {
  const marks = [box.damage && `${box.damage} damage`, box.time && `${box.time} time`];
  const all = [box.armor && "armor", ...marks, box.hits && formatCount(box.hits, "hit")].filter(Boolean);
  const contents = [state, ...box.dice.map(describeDie), isFed && "first die spent"].filter(Boolean);
  return `${box.name} (${all.join(", ") || "no marks"})${contents.length ? `: ${contents.join(", ")}` : ""}`;
}

function boxView(box, index, { settled, fed, place, held }) {
  const state = box.covered ? "covered" : settled ? "open" : "";
  const label = describeBox(box, state, fed.includes(index));
  const body = [
    h("span.need", box.value),
    h("span.slot", box.dice.map(die), fed.includes(index) && !box.covered && icon("done")),
    marksView(box),
    box.floor && h("span.floor", { "data-number": box.floor }, icon("stairs")),
  ];
  const face = place
    ? button(body, () => place(index), { class: "box", held, "aria-label": label })
    : h("div.box", { role: "img", "aria-label": label }, body);
  const classes = [BOX_COLORS[box.color], state, box.wide && "wide"];
  return h("li", { key: index, class: classes.filter(Boolean).join(" ") }, face);
}

/**
 * Draws the boxes, those of the card before those of the floors. `settled` says that the plan is final, so open boxes
 * are marked as losses. `fed` lists the Lich's boxes whose first die is paid. With `place`, each box is a button.
 */
export function boardView(boxes, { settled = false, fed = [], place = null, held = false } = {}) {
  const places = boxes.length + boxes.filter((box) => box.wide).length;
  return h(
    "ul.board",
    { "aria-label": "Boxes", class: places > MAX_LARGE_PLACES && "crowded" },
    boxes.map((box, index) => boxView(box, index, { settled, fed, place, held })),
  );
}
