// The frame of the page: its two tabs, the theme, and notices.

import { dropUnasked } from "./core/api.js";
import { h, mount } from "./core/dom.js";
import { noticeView } from "./core/notice.js";
import { gameView } from "./game/view.js";
import { icon } from "./parts/icons.js";
import { themeButton } from "./parts/theme.js";
import { addressOf, current } from "./table/address.js";
import { tableView } from "./table/view.js";

const TABS = { table: "Table", game: "Full game" };

function header(now) {
  const link = ([tab, name]) =>
    h("a", { href: addressOf({ ...now, tab }), "aria-current": now.tab === tab ? "page" : null }, name);
  return h(
    "header.top",
    h("h1", icon("die"), h("span", "odd-solver")),
    h("nav.tabs", { "aria-label": "Sections" }, Object.entries(TABS).map(link)),
    themeButton(),
  );
}

mount(document.getElementById("app"), () => {
  const now = current();
  const page = [header(now), now.tab === "game" ? gameView() : tableView(now), noticeView()];
  dropUnasked();
  return page;
});
