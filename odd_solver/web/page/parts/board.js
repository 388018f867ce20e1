// The boxes of an encounter, with the dice on them.

import { h } from "../core/dom.js";
import { button } from "./controls.js";
import { die } from "./dice.js";
import { counted, figure } from "./figures.js";
import { icon } from "./icons.js";

export function boxName({ color, value, wide, per_open_door: perDoor }) {
  const need = perDoor ? `${perDoor} per open door` : value;
  return `${color[0].toUpperCase()}${color.slice(1)} ${wide ? `total ${need}` : `${need}+`}`;
}

function stakes({ armor, damage, time, hits }) {
  const marks = { armor: armor && "armor", damage: damage && `${damage} damage`, time: time && `${time} time` };
  const all = Object.entries({ ...marks, hits: hits && counted(hits, "hit") });
  return h(
    "span.stakes",
    all.map(([name, text]) => (text ? figure(name, text) : null)),
  );
}

function tile(box, index, { settled, fed, place, off }) {
  const state = box.covered ? "covered" : settled ? "open" : "";
  const body = [
    h("span.slot", box.dice.map(die)),
    h("span.caption", h("b", boxName(box), " "), stakes(box), fed.includes(index) && h("small", "first die spent")),
    h("span.tag", state && [icon(box.covered ? "done" : "open"), h("span.unseen", ` ${state}, `)], `#${index}`),
  ];
  const face = place ? button(body, () => place(index), { class: "box", off }) : h("div.box", body);
  return h("li", { key: index, class: [box.color, state, box.wide && "wide"].filter(Boolean).join(" ") }, face);
}

/** Wide boxes come first. Once `settled`, an open box is marked as a loss. With `place`, each box is a button. */
export function board(boxes, { settled = false, fed = [], place = null, off = false } = {}) {
  const order = [...boxes.keys()].sort((a, b) => boxes[b].wide - boxes[a].wide);
  return h(
    "ul.board",
    { "aria-label": "Boxes" },
    order.map((index) => tile(boxes[index], index, { settled, fed, place, off })),
  );
}

/** Boxes as a card prints them, a line each. */
export const printedBoxes = (boxes) =>
  h(
    "ul.printed",
    boxes.map((box) => h("li", { class: box.color }, h("b", boxName(box), " "), stakes(box))),
  );
