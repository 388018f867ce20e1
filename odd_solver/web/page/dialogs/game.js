// What a whole game holds: the heroes' cards, the dungeon's rules, and all that has happened.

import { query } from "../core/api.js";
import { h } from "../core/dom.js";
import { errorView, section, waitingView } from "../parts/controls.js";
import { die, textWithDice } from "../parts/dice.js";
import { formatCount } from "../parts/figures.js";
import { icon } from "../parts/icons.js";

const queryWholeGame = (game) => query("whole", "page.play", { ...game.toRequest(game.doc), whole: true });

const glossary = (entries) =>
  h(
    "dl.glossary",
    entries.map(({ name, text }) => h("div", h("dt", name), h("dd", textWithDice(text || "No special rule.")))),
  );

function heroView(hero, view) {
  const dice = Object.entries({ S: hero.strength, A: hero.agility, M: hero.magic }).map(([color, count]) =>
    h("span", die(color), count),
  );
  const held = (name, entries, limit) => [h("h4", `${name} (${entries.length} of ${limit})`), glossary(entries)];
  return section(
    hero.name,
    h("p.stats", dice, h("span", icon("damage"), `${Math.max(0, hero.health - hero.damage)} of ${hero.health} health`)),
    hero.stored.length > 0 && h("p", textWithDice(`Stored: ${hero.stored.join(" ")}`)),
    glossary([...hero.abilities, ...hero.talents]),
    held("Items", hero.items, view.item_limit),
    held("Skills", hero.skills, view.skill_limit),
  );
}

export function heroesDialog(game) {
  const whole = queryWholeGame(game);
  const { reply, error } = whole.reply ? query("view", "game.view", { state: whole.reply.save.state }) : whole;
  if (!reply) return { title: "Your party", body: error ? errorView(error) : waitingView("Fetching your cards…") };
  const { view } = reply;
  const unseen = view.unseen_discards ? [`${formatCount(view.unseen_discards, "card")} not looked at`] : [];
  const body = [
    view.heroes.map((hero) => heroView(hero, view)),
    section("Potion types", glossary(view.potions)),
    section(
      view.dungeon,
      glossary(view.floors.map(({ name, text }, index) => ({ name: `Floor ${index + 1}: ${name}`, text }))),
      h("p", `The ${view.boss.name} has ${view.boss.health} health.`),
      h(
        "details",
        h("summary", `Discards (${view.discards.length + view.unseen_discards})`),
        h(
          "ul.lines",
          [...view.discards, ...unseen].map((card) => h("li", card)),
        ),
      ),
    ),
  ];
  return { title: "Your party", body };
}

export function historyDialog(game) {
  const { reply, error } = queryWholeGame(game);
  const lines = reply?.events.toReversed().map((text) => h("li", textWithDice(text)));
  const waiting = error ? errorView(error) : waitingView("Going through the game…");
  return {
    title: "All that happened",
    body: lines ? [h("p.muted", "The latest comes first."), h("ul.lines", lines)] : waiting,
  };
}
