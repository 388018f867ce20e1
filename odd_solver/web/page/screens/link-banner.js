// Says that the table on the screen comes from a link, and offers to keep it.

import { getCardFile, setCardFile } from "../core/catalog.js";
import { h } from "../core/dom.js";
import { button } from "../parts/controls.js";
import { ownTable } from "../state/route.js";
import { makeId } from "../state/sitting.js";

export function linkBanner(linked) {
  const own = getCardFile();
  const bringsCards = linked.cards && JSON.stringify(linked.cards) !== JSON.stringify(own?.data);
  const keep = () => {
    if (bringsCards) setCardFile({ name: "cards from a link", data: linked.cards });
    ownTable.restart({ ...linked.getSettledDoc(), id: makeId() });
    location.hash = "tab=table";
  };
  const cards = linked.borrowsCards ? ` It is read with ${own.name}.` : linked.cards ? " It brings its own cards." : "";
  return h(
    "div.banner",
    h("p", `This table comes from a link, and leaves yours as it is.${cards}`),
    h(
      "div.row",
      h("a.button", { href: "#tab=table" }, "Back to my table"),
      // Keeping the link's cards would take the place of the user's own.
      !(bringsCards && own) && button("Make it my table", keep),
    ),
  );
}
