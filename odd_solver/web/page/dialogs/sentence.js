// Takes the table, or a part of it, as a typed sentence.

import { h } from "../core/dom.js";
import { attempt, isBusy } from "../core/notice.js";
import { closeDialog } from "../state/route.js";

const EXAMPLES = [
  "goblin with 2 doors: 5 3 2 1 yellow, 4 2 pink, 4 blue",
  "archer, lich's tomb floor 2, 3 health, 12 cards left, ogre",
  "2 potions, stairs showing",
];

// The sentence stays until it has been read, so that one which is refused can be mended.
let text = "";

export function sentenceDialog(sitting) {
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(async () => {
      await sitting.send({}, { sentence: text });
      text = "";
      closeDialog();
    });
  };
  const field = h("input", {
    type: "text",
    value: text,
    autofocus: "",
    required: "",
    autocapitalize: "off",
    autocomplete: "off",
    enterkeyhint: "go",
    oninput: (event) => (text = event.target.value),
  });
  const body = [
    h(
      "form.stack",
      { onsubmit },
      h("label.field", h("span", "Describe your table as you would to a friend"), field),
      h("button.primary", { "aria-disabled": isBusy() || null }, "Read it"),
    ),
    h("p.muted", "What you leave out stays as it is. For example:"),
    h(
      "ul.lines.muted",
      EXAMPLES.map((example) => h("li", h("q", example))),
    ),
  ];
  return { title: "Type a sentence", body };
}
