// Draws the page's icon as the PNG files that a home screen needs.
// Usage: node icons.js NODE_MODULES SVG FOLDER

import { readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

const [nodeModules, svg, folder] = process.argv.slice(2);
const { initWasm, Resvg } = await import(pathToFileURL(`${nodeModules}/@resvg/resvg-wasm/index.mjs`).href);
await initWasm(await readFile(`${nodeModules}/@resvg/resvg-wasm/index_bg.wasm`));
for (const size of [192, 512]) {
  const picture = new Resvg(await readFile(svg, "utf8"), { fitTo: { mode: "width", value: size } });
  await writeFile(`${folder}/icon-${size}.png`, picture.render().asPng());
}
