// The package's entry point. `index.d.ts` documents it.

import { connectToServer } from "./server.js";
import { WorkerQueue } from "./worker-queue.js";

const WORKER_OPTIONS = ["runtimeUrl", "memoryMb", "onProgress"];

/**
 * @param {import("./index.js").SolverOptions} options
 * @returns {Promise<import("./index.js").Solver>}
 */
export async function createSolver(options = {}) {
  const transport = await openTransport(options);
  /** @type {Set<AbortController>} */
  const pending = new Set();
  let closed = false;
  const makeClosedError = () => new Error("the solver is closed");

  return {
    async ask(request, { signal } = {}) {
      if (closed) throw makeClosedError();
      signal?.throwIfAborted();
      let text;
      try {
        text = JSON.stringify(request, refuseNonFinite) ?? "null";
      } catch (error) {
        const message = `the request cannot be written as JSON: ${/** @type {Error} */ (error).message}`;
        return { id: request.id ?? null, error: { code: "bad_json", message } };
      }
      const control = new AbortController();
      const abort = () => control.abort(signal?.reason);
      signal?.addEventListener("abort", abort);
      pending.add(control);
      try {
        return await transport.send(text, control.signal);
      } finally {
        pending.delete(control);
        signal?.removeEventListener("abort", abort);
      }
    },

    async close() {
      closed = true;
      const closing = transport.close();
      for (const control of pending) control.abort(makeClosedError());
      await closing;
    },
  };
}

/**
 * @param {import("./index.js").SolverOptions} options
 * @returns {Promise<import("./server.js").Transport>}
 */
async function openTransport(options) {
  if (typeof options !== "object" || options === null || options instanceof URL)
    throw new TypeError("expected an object of options, such as { url }");
  const { url, runtimeUrl, memoryMb = 512, onProgress } = options;
  for (const [name, value] of Object.entries(options)) {
    if (name === "url" || value === undefined) continue;
    if (!WORKER_OPTIONS.includes(name)) throw new TypeError(`unknown option '${name}'`);
    if (url !== undefined) throw new TypeError(`the option '${name}' is for a worker, and does not go with 'url'`);
  }
  if (url !== undefined) return connectToServer(toFolderUrl(url));
  if (!Number.isInteger(memoryMb) || memoryMb < 16 || memoryMb > 1024)
    throw new RangeError(`memoryMb: expected a whole number from 16 to 1024, got ${memoryMb}`);
  // A bundler would take a literal path here for a file to copy, but this is a folder.
  const ownRuntime = import.meta.url.replace(/[^/]*$/, "runtime/");
  const queue = new WorkerQueue(toFolderUrl(runtimeUrl ?? ownRuntime), memoryMb, onProgress);
  await queue.start();
  return queue;
}

/** @param {string | URL} address */
function toFolderUrl(address) {
  const url = new URL(address, globalThis.location?.href);
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

/**
 * `JSON.stringify` would turn NaN and Infinity into null, which the solver reads as a field that is left out.
 * @param {string} key
 * @param {unknown} value
 */
function refuseNonFinite(key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new TypeError(`'${key}' is ${value}`);
  return value;
}
