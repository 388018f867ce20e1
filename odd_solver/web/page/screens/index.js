// Chooses the screen that a table or a game calls for.

import { getCardFile, setCardFile } from "../core/catalog.js";
import { button, errorView, noteView, waitingView } from "../parts/controls.js";
import { explainBadSave } from "../state/game.js";
import { openDialog } from "../state/route.js";
import { dropDiceSteps } from "../state/sitting.js";
import { decisionScreen } from "./decision.js";
import { doorsScreen } from "./doors.js";
import { encounterScreen } from "./encounter.js";
import { endingScreen } from "./ending.js";
import { linkBanner } from "./link-banner.js";
import { openSetup, setupScreen } from "./setup.js";

const BEFORE_ROLL = ["opened", "drain", "prepare", "keep", "roll"];
const AT_DOORS = ["turn", "stairs", "door", "draw"];

const plainScreen = (body, label = "Waiting…") => ({ name: "plain", body, main: { label } });

function brokenGameScreen(game, error) {
  const message = `The stored game cannot be opened. ${explainBadSave(error)}`;
  const fixes = [game.doc?.draft.card && button("Forget this card", () => game.face({}))];
  const body = errorView(
    { code: error.code, message },
    fixes,
    button("Download it", () => game.download()),
  );
  return { name: "plain", body, hasStatus: false, main: { label: "New game", onclick: () => openSetup(game) } };
}

/** Shows why the solver refused a table, with the ways to mend it, the mildest first. */
function refusedTableScreen(table, error) {
  const { actions = [], roll = [], card } = table.draft;
  const body = errorView(
    error,
    actions.length > dropDiceSteps(actions).length &&
      button("Take back the steps", () => table.change({ actions: dropDiceSteps(actions) })),
    roll.length > 0 && button("Take back the last die", () => table.change({ roll: roll.slice(0, -1) })),
    (card || table.doc.table.boss) && button("Choose another card", () => table.face({})),
    button("Edit the party", () => openDialog("party")),
    button("Clear the table", () => table.clear()),
  );
  return plainScreen(body, "Mend the table first");
}

function chooseForTurn(sitting, catalog) {
  const { latest: turn, error } = sitting.look();
  if (error && !error.code) return plainScreen(errorView(error));
  if (error) return sitting.isGame ? brokenGameScreen(sitting, error) : refusedTableScreen(sitting, error);
  const isFacing = sitting.draft.card || sitting.doc.table?.boss;
  if (!turn && isFacing) return encounterScreen(sitting, turn, catalog);
  if (!turn)
    return sitting.isGame ? plainScreen(waitingView("Opening your game…")) : doorsScreen(sitting, turn, catalog);
  if (turn.end) return endingScreen(sitting, turn, catalog);
  if (turn.position || turn.forks.length || BEFORE_ROLL.includes(turn.phase))
    return encounterScreen(sitting, turn, catalog);
  const showsDoors = AT_DOORS.includes(turn.phase) || (turn.phase === "loot" && !sitting.isGame);
  return showsDoors ? doorsScreen(sitting, turn, catalog) : decisionScreen(sitting, turn);
}

/**
 * Takes the query for the catalog. A screen's `dock` lies above its main button, and does not scroll.
 * @returns {{ name: string, body: any, main: import("./frame.js").Main, dock?: any, hasStatus?: boolean }}
 */
export function chooseScreen(sitting, { latest: catalog, error }) {
  if (error && sitting.isGame && sitting.doc && error.code) return brokenGameScreen(sitting, error);
  if (!catalog) {
    const putAway = getCardFile() && !sitting.isLink && button("Put my card file away", () => setCardFile(null));
    return { ...plainScreen(error ? errorView(error, putAway) : waitingView("Fetching the cards…")), hasStatus: false };
  }
  if (sitting.isDamaged && !sitting.isSettingUp)
    return brokenGameScreen(sitting, { code: "bad_file", message: "It is damaged, or from a newer release." });
  if (sitting.isSettingUp || !sitting.doc) return setupScreen(sitting, catalog);
  const screen = chooseForTurn(sitting, catalog);
  const notes = sitting.lastTurn?.notes.map((text) => noteView("warn", text));
  return { ...screen, body: [notes, screen.body, sitting.isLink && linkBanner(sitting)] };
}
