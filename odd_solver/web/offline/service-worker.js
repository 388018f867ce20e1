// Keeps one whole version of the site in the browser, and serves the page from it, with or without a network.
//
// A new version is stored in the background, and takes over only once every tab of the old one has closed. So a running
// page never meets files of another version. Games are in `localStorage`, which no update touches.

/**
 * The build fills this in: a name for this version, and each file's path, size and SHA-256.
 * @type {{ version: string, files: { path: string, size: number, hash?: string }[] }}
 */
const SITE = { version: "", files: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// Several copies of the site may share a host, under different paths.
const CACHE_PREFIX = `odd-solver ${worker.registration.scope} `;
const CACHE = CACHE_PREFIX + SITE.version;

/** Stores every file, and tells the page the progress. If one fails, the browser does not use this version. */
async function storeSite() {
  const cache = await caches.open(CACHE);
  const channel = new BroadcastChannel(worker.registration.scope);
  const progress = { loaded: 0, total: SITE.files.reduce((sum, file) => sum + file.size, 0) };
  /** @type {Transformer<Uint8Array, Uint8Array>} */
  const counter = {
    transform(chunk, output) {
      progress.loaded += chunk.length;
      channel.postMessage(progress);
      output.enqueue(chunk);
    },
  };
  const storing = SITE.files.map(async ({ path, hash }) => {
    const response = await fetch(path, { cache: "no-cache" });
    const content = await new Response(response.clone().body?.pipeThrough(new TransformStream(counter))).arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
    // A hash differs if the host is halfway through an update.
    if (!response.ok || (hash && hash !== btoa(String.fromCharCode(...digest))))
      throw new Error(`${path} is missing, or belongs to another version`);
    await cache.put(path, response);
  });
  await Promise.all(storing);
}

async function takeOver() {
  for (const name of await caches.keys())
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = request.url.split(/[?#]/)[0].replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(storeSite()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
