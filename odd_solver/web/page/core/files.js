// Uploads and downloads. The server decodes uploads, so the page accepts every file that the command line accepts.

import { call } from "./api.js";

const MAX_BYTES = 2 ** 20;

/** Returns the data in an uploaded file. `kind` is `cards` or `save`. */
export async function readFile(file, kind) {
  if (file.size > MAX_BYTES) throw new Error("It is larger than the limit of 1 MiB.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return (await call("page.read", { content, kind })).data;
}

export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
