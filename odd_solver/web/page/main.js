// The entry point. It draws the frame round the screen that the open table or game calls for.

import { cancelUnusedQueries, stallView } from "./core/api.js";
import { queryCatalog } from "./core/catalog.js";
import { FOCUS_FALLBACK, h, mount } from "./core/dom.js";
import { noticeView } from "./core/notice.js";
import { getSolver, loadingView } from "./core/solver.js";
import { dialogView } from "./dialogs/index.js";
import { barView, headerView } from "./screens/frame.js";
import { chooseScreen } from "./screens/index.js";
import { statusView } from "./screens/status.js";
import { getDialog, getSitting } from "./state/route.js";

// If this fails, the first request tries again and shows the error.
getSolver().catch(() => {});

mount(document.getElementById("app"), () => {
  const sitting = getSitting();
  const cards = queryCatalog(sitting.cards);
  const screen = chooseScreen(sitting, cards);
  const page = [
    h("header", headerView(sitting), screen.hasStatus !== false && statusView(sitting, cards.latest), loadingView()),
    h(
      "main",
      FOCUS_FALLBACK,
      h(
        "div.screen",
        { key: screen.name, class: screen.name, mounted: () => scrollTo(0, 0), "aria-busy": sitting.isWaiting },
        screen.body,
      ),
      screen.dock,
      h(
        "div.foot",
        h("div.notices", { role: "alert" }, stallView(), !getDialog() && noticeView()),
        barView(sitting, screen.main),
      ),
    ),
    dialogView(sitting, cards.latest),
  ];
  cancelUnusedQueries();
  return page;
});
