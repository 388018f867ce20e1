// The boxes of an encounter, with the dice on them.

import { h } from "../core/dom.js";
import { button } from "./controls.js";
import { die } from "./dice.js";
import { figureView, formatCount } from "./figures.js";
import { icon } from "./icons.js";

export function describeBox({ color, value, wide, per_open_door: perDoor }) {
  const need = perDoor ? `${perDoor} per open door` : value;
  return `${color[0].toUpperCase()}${color.slice(1)} ${wide ? `total ${need}` : `${need}+`}`;
}

function boxEffectsView({ armor, damage, time, hits }) {
  const marks = { armor: armor && "armor", damage: damage && `${damage} damage`, time: time && `${time} time` };
  const all = Object.entries({ ...marks, hits: hits && formatCount(hits, "hit") });
  return h(
    "span.box-effects",
    all.map(([name, text]) => (text ? figureView(name, text) : null)),
  );
}

function boxView(box, index, { settled, fed, place, off }) {
  const state = box.covered ? "covered" : settled ? "open" : "";
  const body = [
    h("span.slot", box.dice.map(die)),
    h(
      "span.caption",
      h("b", describeBox(box), " "),
      boxEffectsView(box),
      fed.includes(index) && h("small", "first die spent"),
    ),
    h("span.tag", state && [icon(box.covered ? "done" : "open"), h("span.sr-only", ` ${state}, `)], `#${index}`),
  ];
  const face = place ? button(body, () => place(index), { class: "box", off }) : h("div.box", body);
  return h("li", { key: index, class: [box.color, state, box.wide && "wide"].filter(Boolean).join(" ") }, face);
}

/**
 * Draws the boxes, wide ones first. `settled` says that the plan is final, so open boxes are marked as losses. `fed`
 * lists the Lich's boxes whose first die is already paid. With a `place` callback, each box is a button.
 */
export function boardView(boxes, { settled = false, fed = [], place = null, off = false } = {}) {
  const order = [...boxes.keys()].sort((a, b) => boxes[b].wide - boxes[a].wide);
  return h(
    "ul.board",
    { "aria-label": "Boxes" },
    order.map((index) => boxView(boxes[index], index, { settled, fed, place, off })),
  );
}

/** Lists boxes without dice, one on each line. */
export const printedBoxesView = (boxes) =>
  h(
    "ul.printed",
    boxes.map((box) => h("li", { class: box.color }, h("b", describeBox(box), " "), boxEffectsView(box))),
  );
