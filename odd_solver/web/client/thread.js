// One interface over a browser's worker and Node's.

/** @typedef {{ post(message: unknown): void, keepAlive(wanted: boolean): void, end(): Promise<unknown> }} Thread */

/**
 * Starts a module in a worker. In Node, the process waits for the worker only while `keepAlive` is true.
 * @param {URL} script
 * @param {(message: any) => void} onMessage
 * @param {(error: Error) => void} onCrash
 * @returns {Thread}
 */
export function startThread(script, onMessage, onCrash) {
  // Unlike an import, this call is left alone by bundlers.
  const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  if (threads) {
    // The flags of the main script, such as --input-type, may not suit the worker.
    const worker = new threads.Worker(script, { execArgv: [] }).on("message", onMessage).on("error", onCrash);
    return {
      post: (message) => worker.postMessage(message),
      keepAlive: (wanted) => (wanted ? worker.ref() : worker.unref()),
      end: () => worker.terminate(),
    };
  }
  if (!globalThis.Worker) throw new Error("the solver needs a browser with workers, or Node 20.16 or later");
  const worker = new Worker(script, { type: "module" });
  worker.onmessage = (event) => onMessage(event.data);
  worker.onerror = (event) => onCrash(new Error(event.message ?? `cannot load ${script}`));
  return { post: (message) => worker.postMessage(message), keepAlive() {}, end: async () => worker.terminate() };
}
