// The worker. Its first message gives its settings, and each later one a request.

import { startPython } from "./python.js";

/**
 * A message from the worker. It has one of these fields.
 * @typedef {object} Report
 * @property {import("../index.js").LoadProgress} [progress]
 * @property {true} [ready]
 * @property {string} [reply] The reply as JSON.
 * @property {string} [unreachable] Why a library that the request needs could not be fetched.
 * @property {string} [crash] Why the worker can no longer be used.
 */

const port = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;

/** @param {Report} message */
const report = (message) => (port ?? globalThis).postMessage(message);

/** @type {Awaited<ReturnType<typeof startPython>> | undefined} */
let python;
let stoppedBeforeStart = false;

/** @param {{ memoryMb: number, stopFlag?: Int32Array }} settings */
async function start({ memoryMb, stopFlag }) {
  const isCancelled = () => stoppedBeforeStart || (!!stopFlag && Atomics.load(stopFlag, 0) === 1);
  python = await startPython(memoryMb, isCancelled, (progress) => report({ progress }));
  report({ ready: true });
}

/** @param {any} message */
async function receive(message) {
  try {
    if (!python) return await start(message);
    stoppedBeforeStart = message.stopped;
    report(await python.answer(message.text, message.cancelled));
  } catch (error) {
    report({ crash: error instanceof Error ? error.message : String(error) });
  }
}

if (port) port.on("message", receive);
else globalThis.onmessage = (event) => receive(event.data);
