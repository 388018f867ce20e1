// The game in progress. It is kept as the server's own versioned save, and every move goes through the server.

import { call } from "../core/api.js";
import { ownCards } from "../core/catalog.js";
import { redraw } from "../core/dom.js";
import { download, readFile } from "../core/files.js";
import { attempt } from "../core/notice.js";
import { recall, remember, storageKey, storedText } from "../core/storage.js";

const CHANCE_STEPS = ["reveal", "pass", "rolled"];

// One of `{ loading }`, `{ game }`, `{ error }` for a stored game that cannot be opened, and `{}` for no game.
// A game has its `record`, as stored: the `save`, a `seed`, and whether the dice and cards are `real`.
let status = null;

const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

async function opened(record) {
  const turn = await call("game.load", { save: record.save });
  const { view } = await call("game.view", { state: turn.state });
  return { record, view, ...turn };
}

async function keep(record) {
  status = { game: await opened(record) };
  remember("game", record);
}

async function keepLog(record, start, log) {
  const { save } = await call("game.save", { start, log });
  await keep({ ...record, save });
}

export async function resume() {
  const record = recall("game");
  if (!record?.save) {
    const error = Object.assign(new Error("It is damaged, or from a newer release."), { code: "bad_file" });
    status = storedText("game") === null ? {} : { error };
  } else {
    const loading = (status = { loading: true });
    const found = await opened(record).then(
      (game) => ({ game }),
      (error) => ({ error }),
    );
    if (status === loading) status = found;
  }
  redraw();
}

export function session() {
  if (!status) resume();
  return status;
}

const actionsOf = (turn) => turn.played.map(({ action }) => action);

export async function begin(setup, real) {
  const seed = freshSeed();
  const turn = await call("game.new", { ...setup, cards: ownCards()?.data, seed: real ? null : seed });
  await keepLog({ seed, real }, turn.start, actionsOf(turn));
}

/** Plays an action, or with null leaves a chance step to the server. The same move after an undo meets the same luck. */
export function play(action) {
  const { record, state } = status.game;
  const { start, log } = record.save;
  const seed = record.real && action ? null : record.seed + log.length;
  return attempt(async () => {
    const turn = await call("game.apply", { state, action, seed });
    await keepLog(record, start, [...log, ...actionsOf(turn)]);
  });
}

/** Where in the log the player last acted, or -1. */
export const lastMove = ({ record }) =>
  record.save.log.findLastIndex((action) => record.real || !CHANCE_STEPS.includes(action.do));

export function undo() {
  const { record } = status.game;
  return attempt(() => keepLog(record, record.save.start, record.save.log.slice(0, lastMove(status.game))));
}

export async function importSave(file, real) {
  await keep({ save: await readFile(file, "save"), seed: freshSeed(), real });
}

/** Downloads the save, or whatever is stored in its place. */
export function exportSave() {
  const save = status.game?.record.save ?? recall("game")?.save;
  download("odd-solver-game.json", "application/json", save ? JSON.stringify(save, null, 1) : storedText("game"));
}

// Follows the moves made in another window, which the next move here would otherwise overwrite.
addEventListener("storage", ({ key }) => {
  if (status && key === storageKey("game")) resume();
});
