// The page's solver. It is the server that sent the page or, on the static site, a worker in the browser.

import { createSolver } from "../../client/index.js";
import { h, redraw } from "./dom.js";

// A phone ends a page that takes much more memory than this.
const MEMORY_MB = 256;

/** Tells whether the page comes from the static site. The build sets this element when it writes the site. */
export const isStatic = document.querySelector("meta[name=solver]").getAttribute("content") === "worker";

let starting;
let percentLoaded = null;

/** Starts the solver unless it has started, and returns a promise of it. After a failure the next call tries again. */
export function getSolver() {
  starting ??= isStatic ? startWorker() : createSolver({ url: "./" });
  return starting;
}

async function startWorker() {
  showProgress(0);
  try {
    // If the browser will not store the site, the solver still starts from the network.
    await storeSite().catch(() => {});
    const solver = await createSolver({ memoryMb: MEMORY_MB, onProgress });
    performance.mark("solver-ready");
    return solver;
  } catch (error) {
    starting = undefined;
    throw error;
  } finally {
    showProgress(null);
  }
}

/** On the first visit, waits until the service worker has stored the site, so that no file is downloaded twice. */
async function storeSite() {
  if (navigator.serviceWorker.controller) return;
  const { installing, scope } = await navigator.serviceWorker.register("service-worker.js");
  if (!installing) return;
  const channel = new BroadcastChannel(scope);
  channel.onmessage = (event) => onProgress(event.data);
  await new Promise((resolve) => {
    installing.onstatechange = () => ["activated", "redundant"].includes(installing.state) && resolve(null);
  });
  channel.close();
}

/** The solver reads the stored files again as it starts, which must not move the bar back. */
function onProgress({ loaded, total }) {
  showProgress(Math.max(percentLoaded, Math.min(100, Math.floor((100 * loaded) / total))));
}

function showProgress(percent) {
  if (percent === percentLoaded) return;
  percentLoaded = percent;
  redraw();
}

/** Draws the progress of the solver's start. It lies over the page, so nothing moves when it goes. */
export function loadingView() {
  if (percentLoaded === null) return null;
  const text = percentLoaded < 100 ? `Loading the solver: ${percentLoaded}%` : "Starting the solver…";
  return h("label.loading", h("span", text), h("progress", { max: 100, value: percentLoaded }));
}
