// The transport to a solver in a worker. It hands over one request at a time, in the order of asking.

import { startThread } from "./thread.js";

// A busy worker reads no messages, so only shared memory can tell it to stop. Most pages have none. A worker that is
// still on an aborted request after this long, which is about the time of a start, is replaced.
const ABORT_GRACE_MS = 1000;

/**
 * @typedef {object} Job
 * @property {string} text The request as JSON.
 * @property {string} [id] Its `id` as JSON, if it has one.
 * @property {boolean} isCancel Whether it is a `cancel` request.
 * @property {number} cancelled For a `cancel` request, how many others it stopped.
 * @property {boolean} stopped Whether it should end early with its best answer so far.
 * @property {(reply: unknown) => void} resolve
 * @property {(reason: unknown) => void} reject
 */

export class WorkerQueue {
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Job | undefined} */
  #running;
  /** @type {import("./thread.js").Thread | undefined} */
  #thread;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #replacement;
  #ready = false;
  #closed = false;
  #stopFlag = globalThis.SharedArrayBuffer && new Int32Array(new SharedArrayBuffer(4));
  #runtimeUrl;
  #memoryMb;
  #onProgress;

  /**
   * @param {URL} runtimeUrl
   * @param {number} memoryMb
   * @param {import("./index.js").SolverOptions["onProgress"]} onProgress
   */
  constructor(runtimeUrl, memoryMb, onProgress) {
    this.#runtimeUrl = runtimeUrl;
    this.#memoryMb = memoryMb;
    this.#onProgress = onProgress;
  }

  /**
   * Starts a worker, and resolves once it is ready.
   * @returns {Promise<void>}
   */
  start() {
    return new Promise((resolve, reject) => {
      /** @param {Error} cause */
      const onCrash = (cause) => {
        if (this.#thread !== thread) return;
        if (this.#ready) return this.#reportCrash(cause);
        this.#endThread();
        reject(new Error(`the solver could not start: ${cause.message}`, { cause }));
      };
      /** @param {import("./runtime/worker.js").Report} report */
      const onReport = ({ progress, ready, reply, unreachable, crash }) => {
        if (this.#thread !== thread) return;
        if (progress) return this.#onProgress?.(progress);
        if (crash) return onCrash(new Error(crash));
        if (ready) {
          this.#ready = true;
          this.#onProgress = undefined;
          resolve();
        }
        if (reply) this.#running?.resolve(JSON.parse(reply));
        if (unreachable) this.#running?.reject(new Error(unreachable));
        this.#runNext();
      };
      const thread = startThread(new URL("worker.js", this.#runtimeUrl), onReport, onCrash);
      this.#thread = thread;
      thread.post({ memoryMb: this.#memoryMb, stopFlag: this.#stopFlag });
    });
  }

  /**
   * @param {string} text
   * @param {AbortSignal} signal
   */
  send(text, signal) {
    return new Promise((resolve, reject) => {
      const { op, id, target, ...others } = JSON.parse(text) ?? {};
      const isCancel = typeof op === "string" && op.trim().toLowerCase() === "cancel";
      // The solver will refuse a `cancel` that has an unknown field, so that one must stop nothing.
      const cancelled = isCancel && !Object.keys(others).length ? this.#cancel(target) : 0;
      const job = { text, id: JSON.stringify(id), isCancel, cancelled, stopped: false, resolve, reject };
      signal.addEventListener("abort", () => this.#abort(job, signal.reason));
      this.#waiting.push(job);
      if (!this.#running) this.#runNext();
    });
  }

  async close() {
    this.#closed = true;
    await this.#endThread();
  }

  /** Forgets the running job, which is settled by now, and hands over the next. */
  #runNext() {
    clearTimeout(this.#replacement);
    this.#running = undefined;
    if (!this.#thread && this.#waiting.length) this.#restart();
    if (!this.#thread) return;
    this.#thread.keepAlive(this.#waiting.length > 0);
    this.#running = this.#ready ? this.#waiting.shift() : undefined;
    if (!this.#running) return;
    const { text, cancelled, stopped } = this.#running;
    if (this.#stopFlag) Atomics.store(this.#stopFlag, 0, 0);
    this.#thread.post({ text, cancelled, stopped });
  }

  #restart() {
    this.start().catch((error) => {
      for (const job of this.#waiting.splice(0)) job.reject(error);
    });
  }

  #endThread() {
    clearTimeout(this.#replacement);
    const ending = this.#thread?.end();
    this.#thread = undefined;
    this.#ready = false;
    return ending;
  }

  /** @param {Error} cause */
  #reportCrash(cause) {
    const error = { code: "internal", message: `the solver crashed, and will start again: ${cause.message}` };
    this.#running?.resolve({ id: JSON.parse(this.#running.id ?? "null"), error });
    this.#endThread();
    this.#runNext();
  }

  /** @param {Job} job */
  #stop(job) {
    job.stopped = true;
    if (job === this.#running && this.#stopFlag) Atomics.store(this.#stopFlag, 0, 1);
  }

  /**
   * Stops the jobs that have the id `target`, or all if there is no target, and counts them.
   * @param {unknown} target
   */
  #cancel(target) {
    const stoppable = this.#running && this.#stopFlag ? [this.#running, ...this.#waiting] : this.#waiting;
    const jobs = stoppable.filter(
      (job) => !job.isCancel && (target === undefined || job.id === JSON.stringify(target)),
    );
    for (const job of jobs) this.#stop(job);
    return jobs.length;
  }

  /**
   * @param {Job} job
   * @param {unknown} reason
   */
  #abort(job, reason) {
    job.reject(reason);
    this.#waiting = this.#waiting.filter((other) => other !== job);
    if (job !== this.#running || this.#closed) return;
    this.#stop(job);
    this.#replacement = setTimeout(() => {
      this.#endThread();
      this.#restart();
      this.#runNext();
    }, ABORT_GRACE_MS);
  }
}
