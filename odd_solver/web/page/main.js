// The entry point. It draws the header, the open tab and any notice.

import { cancelUnusedQueries } from "./core/api.js";
import { h, mount } from "./core/dom.js";
import { noticeView } from "./core/notice.js";
import { getSolver, loadingView } from "./core/solver.js";
import { gameView } from "./game/view.js";
import { icon } from "./parts/icons.js";
import { themeButton } from "./parts/theme.js";
import { getState, toAddress } from "./table/address.js";
import { tableView } from "./table/view.js";

const TABS = { table: "Table", game: "Full game" };

function headerView(state) {
  const link = ([tab, name]) =>
    h("a", { href: toAddress({ ...state, tab }), "aria-current": state.tab === tab ? "page" : null }, name);
  return h(
    "header.top",
    h("h1", icon("die"), h("span", "odd-solver")),
    h("nav.tabs", { "aria-label": "Sections" }, Object.entries(TABS).map(link)),
    themeButton(),
  );
}

// If this fails, the first request tries again and shows the error.
getSolver().catch(() => {});

mount(document.getElementById("app"), () => {
  const state = getState();
  const page = [headerView(state), state.tab === "game" ? gameView() : tableView(state), loadingView(), noticeView()];
  cancelUnusedQueries();
  return page;
});
