// The game in progress. It is stored in the save format of the command line, and the server applies every move.

import { call } from "../core/api.js";
import { getCardFile } from "../core/catalog.js";
import { redraw } from "../core/dom.js";
import { download, readFile } from "../core/files.js";
import { attempt } from "../core/notice.js";
import { loadRecord, readStoredText, storeRecord, toStorageKey } from "../core/storage.js";

const CHANCE_STEPS = ["reveal", "pass", "rolled"];

// `status` is `{ loading }`, `{ game }`, `{ error }` if the stored game cannot be opened, or `{}` if there is none.
// `game.record` is what the browser stores: the `save`, a `seed`, and `real` if the player uses real dice and cards.
let status = null;

const makeSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

async function loadGame(record) {
  const turn = await call("game.load", { save: record.save });
  const { view } = await call("game.view", { state: turn.state });
  return { record, view, ...turn };
}

async function storeGame(record) {
  status = { game: await loadGame(record) };
  storeRecord("game", record);
}

async function storeLog(record, start, log) {
  const { save } = await call("game.save", { start, log });
  await storeGame({ ...record, save });
}

export async function resume() {
  const record = loadRecord("game");
  if (!record?.save) {
    const error = Object.assign(new Error("It is damaged, or from a newer release."), { code: "bad_file" });
    status = readStoredText("game") === null ? {} : { error };
  } else {
    const loading = { loading: true };
    status = loading;
    const found = await loadGame(record).then(
      (game) => ({ game }),
      (error) => ({ error }),
    );
    if (status === loading) status = found;
  }
  redraw();
}

export function getSession() {
  if (!status) resume();
  return status;
}

const listActions = (turn) => turn.played.map(({ action }) => action);

export async function startGame(setup, real) {
  const seed = makeSeed();
  const turn = await call("game.new", { ...setup, cards: getCardFile()?.data, seed: real ? null : seed });
  await storeLog({ seed, real }, turn.start, listActions(turn));
}

/**
 * Plays an action. With null, the server rolls or draws for the player. The seed depends on the length of the log, so
 * repeating a move after an undo gives the same dice and cards.
 */
export function play(action) {
  const { record, state } = status.game;
  const { start, log } = record.save;
  const seed = record.real && action ? null : record.seed + log.length;
  return attempt(async () => {
    const turn = await call("game.apply", { state, action, seed });
    await storeLog(record, start, [...log, ...listActions(turn)]);
  });
}

/** Returns the index in the log of the player's last action, or -1 if she has made none. */
export const findLastMove = ({ record }) =>
  record.save.log.findLastIndex((action) => record.real || !CHANCE_STEPS.includes(action.do));

export function undo() {
  const { record } = status.game;
  return attempt(() => storeLog(record, record.save.start, record.save.log.slice(0, findLastMove(status.game))));
}

export async function importSave(file, real) {
  await storeGame({ save: await readFile(file, "save"), seed: makeSeed(), real });
}

/** Downloads the save. If the stored record holds none, it downloads the record's raw text. */
export function exportSave() {
  const save = status.game?.record.save ?? loadRecord("game")?.save;
  download("odd-solver-game.json", "application/json", save ? JSON.stringify(save, null, 1) : readStoredText("game"));
}

// Reload the game when another window changes it, or the next move here would overwrite that window's moves.
addEventListener("storage", ({ key }) => {
  if (status && key === toStorageKey("game")) resume();
});
