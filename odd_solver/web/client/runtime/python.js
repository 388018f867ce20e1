// Starts the Python solver under Pyodide. The build adds the files that this loads by name.

import { downloadFiles, FOLDER, locate, readFile } from "./files.js";
import { loadKernel } from "./kernel-binding.js";

const FILES_AT_START = ["pyodide.asm.wasm", "stdlib.zip", "solver.zip", "kernel.wasm"];

/** @param {object} lockFileContents */
async function loadInterpreter(lockFileContents) {
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) => import(locate(name).href));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(scripts);
  const files = { indexURL: FOLDER, packageBaseUrl: FOLDER, stdLibURL: `${FOLDER}stdlib.zip` };
  return loadPyodide({ ...files, lockFileContents, createPyodideModule });
}

/**
 * @param {number} memoryMb
 * @param {() => boolean} isCancelled
 * @param {(progress: import("../index.js").LoadProgress) => void} onProgress
 */
export async function startPython(memoryMb, isCancelled, onProgress) {
  const { sizes, lock } = JSON.parse(new TextDecoder().decode(await readFile("contents.json")));
  const downloads = downloadFiles(Object.fromEntries(FILES_AT_START.map((name) => [name, sizes[name]])), onProgress);
  const [pyodide, callKernel, solver] = await Promise.all([
    loadInterpreter(lock),
    downloads.read("kernel.wasm").then(loadKernel),
    downloads.read("solver.zip"),
    downloads.finished,
  ]);

  /**
   * @param {Uint8Array} archive
   * @param {string} format
   */
  const install = (archive, format) => {
    pyodide.unpackArchive(archive, format, { extractDir: pyodide.pyimport("site").getsitepackages().get(0) });
    pyodide.pyimport("importlib").invalidate_caches();
  };
  install(solver, "zip");
  const host = pyodide.pyimport("odd_solver.web.hosted.host").Host(callKernel, isCancelled, memoryMb);

  return {
    /**
     * Answers a request. If it needs a library, that is installed and the request runs again, which is safe because
     * operations keep no state.
     * @param {string} text
     * @param {number} cancelled
     * @returns {Promise<import("./worker.js").Report>}
     */
    async answer(text, cancelled) {
      for (;;) {
        const result = host.answer(text, cancelled);
        if (result.startsWith("{")) return { reply: result };
        const archive = await readFile(`${result}.tar.xz`).catch((/** @type {Error} */ error) => error);
        if (archive instanceof Error) return { unreachable: archive.message };
        install(archive, "xztar");
      }
    },
  };
}
