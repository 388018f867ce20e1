// What has happened since the player's last tap.

import { h } from "../core/dom.js";
import { textWithDice } from "../parts/dice.js";

export const newsView = (events = []) =>
  events.length > 0 && h("p.news", { role: "note", "aria-label": "Just now" }, textWithDice(events.join(" ")));
