// Buttons, fields and messages.

import { retry } from "../core/api.js";
import { h } from "../core/dom.js";

/**
 * A button. With `off` it ignores taps, but unlike a disabled button it can keep the keyboard's focus.
 * @param {*} label
 * @param {*} onclick
 * @param {Record<string, any>} options
 */
export function button(label, onclick, { off = false, ...props } = {}) {
  return h("button", { type: "button", "aria-disabled": off || null, onclick: off ? null : onclick, ...props }, label);
}

/** Radio buttons side by side. `choices` are pairs of a value and its label. */
export function radioGroup(legend, choices, value, choose, { hideLegend = false } = {}) {
  const segment = ([each, label]) =>
    h(
      "label",
      h("input", { type: "radio", name: legend, checked: each === value, onchange: () => choose(each) }),
      h("span", label),
    );
  return h(
    "fieldset.field",
    h("legend", { class: hideLegend && "sr-only" }, legend),
    h("div.segments", choices.map(segment)),
  );
}

export const options = (choices) => choices.map(([value, label]) => h("option", { value }, label));

export function select(label, children, value, choose) {
  return h(
    "label.field",
    h("span", label),
    h("select", { value, onchange: (event) => choose(event.target.value) }, children),
  );
}

/** Minus and plus buttons for a number from 0 to `most`. `zero` is shown for 0, and `caption` in place of the label. */
export function stepper(label, value, most, choose, { zero = "0", caption = label } = {}) {
  const step = (sign, name, to) =>
    button(sign, () => choose(to), { off: to < 0 || (to > most && to > value), "aria-label": `${label}: ${name}` });
  return h(
    "div.field",
    { role: "group", "aria-label": label },
    h("span", caption),
    h("div.stepper", step("−", "less", value - 1), h("output", value || zero), step("+", "more", value + 1)),
  );
}

/** Checkboxes for catalog entries. A chosen id that the catalog lacks gets one too, so that it can be unticked. */
export function checklist(legend, entries, chosen, choose) {
  const item = ({ id, name, summary }) => {
    const checked = chosen.includes(id);
    const onchange = () => choose(checked ? chosen.filter((each) => each !== id) : [...chosen, id]);
    return h("label", { title: summary }, h("input", { type: "checkbox", checked, onchange }), h("span", name));
  };
  const unknown = chosen.filter((id) => !entries.some((entry) => entry.id === id)).map((id) => ({ id, name: id }));
  return h("fieldset.field", h("legend", legend), h("div.checklist", [...entries, ...unknown].map(item)));
}

export function filePicker(label, accept, take) {
  const onchange = ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (file) take(file);
  };
  return h("label.button", h("input", { type: "file", accept, onchange }), label);
}

/** Shows why a request failed, with `fixButtons` if the server refused it and "Try again" if it could not answer. */
export function errorView(error, ...fixButtons) {
  const refused = error.code && error.code !== "busy";
  return h(
    "div.failure",
    { role: "alert" },
    h("p", error.message),
    h("div.row", refused ? fixButtons : button("Try again", retry)),
  );
}

export const waitingView = (text) => h("p.waiting", text);

export const section = (heading, ...body) => h("section.block", { key: heading }, h("h3", heading), body);

/** Lists names, each with its description. */
export const definitionList = (entries) =>
  h(
    "dl.glossary",
    entries.map(({ name, text }) => h("div", h("dt", name), h("dd", text))),
  );
