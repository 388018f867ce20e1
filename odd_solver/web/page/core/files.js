// Files in and out. The server decodes what comes in, so the page reads whatever the command line reads.

import { call } from "./api.js";

const MAX_BYTES = 2 ** 20;

/** The data in a file of this kind, `cards` or `save`. */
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
