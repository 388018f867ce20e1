// Reads the files that lie beside this one: from the disk in Node, and from the same host in a browser.

const fileSystem = globalThis.process?.getBuiltinModule?.("node:fs/promises");

/** @param {string} name */
export const locate = (name) => new URL(name, import.meta.url);

/** The folder as Pyodide takes it: a path in Node, and a URL in a browser. */
export const FOLDER = fileSystem ? process.getBuiltinModule("node:url").fileURLToPath(locate("./")) : locate("./").href;

const fetchFromHost = globalThis.fetch.bind(globalThis);

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetchFromHost(locate(name)).catch((cause) => {
    throw new Error(`cannot fetch ${locate(name)}`, { cause });
  });
  if (!response.ok) throw new Error(`cannot fetch ${locate(name)}: status ${response.status}`);
  return response;
}

/**
 * @param {string} name
 * @returns {Promise<Uint8Array>}
 */
export async function readFile(name) {
  return new Uint8Array(await (fileSystem?.readFile(locate(name)) ?? (await fetchFile(name)).arrayBuffer()));
}

/**
 * Starts to download some files together. `finished` resolves once all have arrived, and `read` gives one. The first
 * `fetch` of each gets that download. This is how Pyodide, which fetches its own files, gets progress and errors.
 * @param {Record<string, number>} sizes The number of bytes in each file, by name.
 * @param {(progress: import("../index.js").LoadProgress) => void} onProgress
 * @returns {{ finished: Promise<unknown>, read: (name: string) => Promise<Uint8Array> }}
 */
export function downloadFiles(sizes, onProgress) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  if (fileSystem) {
    const found = Promise.all(Object.keys(sizes).map((name) => fileSystem.access(locate(name))));
    return { finished: found.then(() => onProgress({ loaded: total, total })), read: readFile };
  }
  let loaded = 0;
  /** @param {Response} response */
  const count = async (response) => {
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.clone().body).getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      loaded += chunk.value.length;
      onProgress({ loaded: Math.min(loaded, total), total });
    }
  };
  const downloads = new Map(Object.keys(sizes).map((name) => [locate(name).href, fetchFile(name)]));
  const finished = Promise.all([...downloads.values()].map((download) => download.then(count)));
  globalThis.fetch = async (address, options) => {
    const download = downloads.get(String(address));
    downloads.delete(String(address));
    return download ? labelWebAssembly(await download) : fetchFromHost(address, options);
  };
  return { finished, read: async (name) => new Uint8Array(await (await fetch(locate(name))).arrayBuffer()) };
}

/**
 * Browsers compile WebAssembly only if it has the right content type, which not every host gives it.
 * @param {Response} response
 */
function labelWebAssembly(response) {
  const headers = { "content-type": "application/wasm" };
  const mislabelled = response.url.endsWith(".wasm") && response.headers.get("content-type") !== "application/wasm";
  return mislabelled ? new Response(response.body, { headers }) : response;
}
