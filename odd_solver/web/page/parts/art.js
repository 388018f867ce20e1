// The page's drawings. Each is a list of paths, and the style sheet colours a path by its class.

import { h } from "../core/dom.js";

const ARCH = [
  ["stone", "M6 96V42a34 34 0 0 1 68 0v54z"],
  [
    "joint",
    "M6 50h9M6 66h9M6 82h9M65 50h9M65 66h9M65 82h9M8 32l9 3M72 32l-9 3M19 15l6 7M61 15l-6 7M34 8l1 10M46 8l-1 10",
  ],
  ["dark", "M15 96V42a25 25 0 0 1 50 0v54z"],
];

const DRAWINGS = {
  door: [
    ...ARCH,
    ["wood", "M17 96V42a23 23 0 0 1 46 0v54z"],
    ["grain", "M28.5 22v74M40 19v77M51.5 22v74"],
    ["iron", "M17 42h46v5H17zM17 78h46v5H17zM53 58a5 5 0 1 0 .01 0zm0 2.4a2.6 2.6 0 1 1-.01 0z"],
  ],
  stairs: [...ARCH, ["step", "M15 96v-9h50v9zM20 84v-7h40v7zM25 74v-5h30v5zM30 66v-3h20v3z"]],
  won: [
    ...ARCH,
    ["glow", "M40 28l4 16 13-9-7 15 12 3-14 6H32l-14-6 12-3-7-15 13 9z"],
    ["wood", "M21 96V72a10 10 0 0 1 10-10h18a10 10 0 0 1 10 10v24z"],
    ["gold", "M21 75h38v4H21zM27 63h4v33h-4zM49 63h4v33h-4zM36 72h8v12h-8z"],
  ],
  lost: [
    ...ARCH,
    ["bone", "M40 56c10 0 16 6 16 15 0 5-2 8-6 11v10H30V82c-4-3-6-6-6-11 0-9 6-15 16-15z"],
    ["dark", "M33 68a4.5 4.5 0 1 0 .01 0zM47 68a4.5 4.5 0 1 0 .01 0zM40 77l3 5h-6zM35 86h2v6h-2zM43 86h2v6h-2z"],
  ],
};

export function drawing(name) {
  const paths = DRAWINGS[name].map(([part, d]) => h("path", { class: part, d }));
  return h("svg.drawing", { viewBox: "0 4 80 92", "aria-hidden": true }, paths);
}
