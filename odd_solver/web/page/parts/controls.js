// Buttons, fields and messages.

import { retry } from "../core/api.js";
import { h } from "../core/dom.js";
import { icon } from "./icons.js";

/**
 * A button. With `off` it ignores taps, but unlike a disabled button it can keep the keyboard's focus. `held` does the
 * same for the moment in which a move is under way, and does not change its look.
 * @param {*} label
 * @param {*} onclick
 * @param {Record<string, any>} options
 */
export function button(label, onclick, { off = false, held = false, ...props } = {}) {
  const state = { "aria-disabled": off || held || null, "data-held": (held && !off) || null };
  return h("button", { type: "button", ...state, onclick: off || held ? null : onclick, ...props }, label);
}

/** A button that shows only an icon. */
export const iconButton = (name, label, onclick, props = {}) =>
  button(icon(name), onclick, { class: "round", "aria-label": label, title: label, ...props });

/** Radio buttons side by side. `choices` are pairs of a value and its label. */
export function radioGroup(legend, choices, value, choose, { hideLegend = false, look = "segments" } = {}) {
  const segment = ([each, label]) =>
    h(
      "label",
      h("input", { type: "radio", name: legend, checked: each === value, onchange: () => choose(each) }),
      h("span", label),
    );
  return h(
    "fieldset.field",
    h("legend", { class: hideLegend && "sr-only" }, legend),
    h("div", { class: look }, choices.map(segment)),
  );
}

/** `choices` are pairs of a value and its label. */
export function select(label, choices, value, choose) {
  const options = choices.map(([each, text]) => h("option", { value: each }, text));
  const field = h("select", { value: value ?? "", onchange: (event) => choose(event.target.value) }, options);
  return h("label.field", h("span", label), field);
}

/**
 * A number with minus and plus buttons, which can also be typed. If it `mayBeBlank`, an empty field gives undefined,
 * and the first tap on either button gives `first`.
 */
export function stepper(label, value, [least, most], choose, more = {}) {
  const { caption = label, mayBeBlank = false, first = least } = /** @type {Record<string, any>} */ (more);
  const step = (sign, name, to) => {
    const off = value != null && (to < least || (to > most && to > value));
    return button(sign, () => choose(value == null ? first : to), { off, "aria-label": `${label}: ${name}` });
  };
  const onchange = ({ target }) => {
    if (/^\d+$/.test(target.value.trim())) choose(Math.min(most, Math.max(least, Number(target.value))));
    else if (mayBeBlank && !target.value.trim()) choose(undefined);
    else target.value = value ?? "";
  };
  const field = { inputmode: "numeric", "aria-label": label, value: String(value ?? ""), placeholder: "–", onchange };
  return h(
    "div.counter",
    h("span", caption),
    h("div.stepper", step("−", "less", value - 1), h("input", field), step("+", "more", value + 1)),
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
  return h("fieldset.field", h("legend", legend), h("div.chips", [...entries, ...unknown].map(item)));
}

export function filePicker(label, accept, take) {
  const onchange = ({ target }) => {
    const [file] = target.files;
    target.value = "";
    if (file) take(file);
  };
  return h("label.button", h("input", { type: "file", accept, onchange }), label);
}

/** Shows why a request failed, with `fixButtons` if the solver refused it and "Try again" if it could not answer. */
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

/** A line that the player should not miss. `tone` is `good`, `bad` or `warn`. */
export const noteView = (tone, ...body) =>
  h("p.note", { class: tone }, icon(tone === "good" ? "star" : "warning"), h("span", body));

export const section = (heading, ...body) => h("section.stack", { key: heading }, h("h3", heading), body);
