// Uploads and downloads. The solver decodes uploads, so the page accepts every file that the command line accepts.

import { call } from "./api.js";

const MAX_BYTES = 2 ** 20;

/** Returns the `data` in an uploaded file, and any `notes`. A card file is added to any earlier `cards`. */
export async function readFile(file, kind, cards = undefined) {
  if (file.size > MAX_BYTES) throw new Error("It is larger than the limit of 1 MiB.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return call("page.read", { content, kind, cards });
}

export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const downloadJson = (name, data) => download(name, "application/json", JSON.stringify(data, null, 1));
