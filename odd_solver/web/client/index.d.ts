import type { Operations, Refusal } from "./operations.js";

export type * from "./operations.js";

/** The name of an operation, such as `"solve"` or `"karak.fight"`. */
export type Op = keyof Operations;

export type RequestOf<Name extends Op> = Operations[Name]["request"];

/** An operation's answer or a refusal. Test `reply.error` to tell them apart. */
export type ReplyOf<Name extends Op> = (Operations[Name]["reply"] & { error?: undefined }) | Refusal;

export interface AskOptions {
  /** Aborting it stops the work, and rejects the promise with the signal's reason. */
  signal?: AbortSignal;
}

export interface Solver {
  /**
   * Answers a request. A bad request resolves to a reply with `error`. The promise is rejected only if it is aborted,
   * if the solver is closed, or if the server or one of the solver's files cannot be reached.
   */
  ask<Name extends Op>(request: { op: Name } & RequestOf<Name>, options?: AskOptions): Promise<ReplyOf<Name>>;
  /** Ends the worker and frees its memory. Requests that are not yet answered are rejected. */
  close(): Promise<void>;
}

/** How many bytes of the solver's files have arrived, counted without the compression that a host may add. */
export interface LoadProgress {
  loaded: number;
  total: number;
}

export interface SolverOptions {
  /** The address of a running `odd-solver serve`, to ask in place of a worker. It takes no other option. */
  url?: string | URL;
  /** Where a copy of this package's folder `runtime/` is served, for a page whose bundler moves the scripts. */
  runtimeUrl?: string | URL;
  /** The cap on one search's tables in megabytes, from 16 to 1024. It is 512 by default. */
  memoryMb?: number;
  /** Called as the solver's files arrive. */
  onProgress?: (progress: LoadProgress) => void;
}

/** Starts a solver, and resolves once it is ready to answer. */
export function createSolver(options?: SolverOptions): Promise<Solver>;
