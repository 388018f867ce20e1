// Calls the C function `odd_answer` of the kernel, which is a WebAssembly module of its own.

import { locate } from "./files.js";

// The values of `odd_status` in `c_binding.cpp`.
const FAILED = 1;
const OUT_OF_MEMORY = 2;

/**
 * Loads the kernel. The function that it gives takes a request as JSON and two callbacks. It returns the reply as JSON,
 * or undefined if memory ran out.
 * @param {Uint8Array} wasmBinary
 */
export async function loadKernel(wasmBinary) {
  const { default: createModule } = await import(locate("kernel.js").href);
  const kernel = await createModule({ wasmBinary });

  /** @type {{ objective?: (...outcome: number[]) => number, stop: () => boolean }} */
  let callbacks;
  const costPointer = kernel.addFunction((/** @type {number[]} */ ...all) => callbacks.objective?.(...all), "diiiiii");
  const stopPointer = kernel.addFunction(() => Number(callbacks.stop()), "i");

  /**
   * @param {string} request
   * @param {typeof callbacks.objective} objective
   * @param {typeof callbacks.stop} stop
   * @returns {string | undefined}
   */
  return (request, objective, stop) => {
    // A callback may itself call the kernel, and what it throws skips the code that restores the kernel's stack.
    const [outerCallbacks, stack] = [callbacks, kernel.stackSave()];
    const input = kernel.stringToNewUTF8(request);
    if (!input) return undefined;
    callbacks = { objective, stop };
    try {
      const slot = kernel.stackAlloc(4);
      const status = kernel._odd_answer(input, objective ? costPointer : 0, stopPointer, slot);
      if (status === OUT_OF_MEMORY) return undefined;
      const output = kernel.getValue(slot, "*");
      const text = kernel.UTF8ToString(output);
      kernel._free(output);
      if (status === FAILED) throw new Error(text);
      return text;
    } finally {
      callbacks = outerCallbacks;
      kernel.stackRestore(stack);
      kernel._free(input);
    }
  };
}
