// Shares the position on the screen as a link or as a picture.

import { call } from "../core/api.js";
import { h } from "../core/dom.js";
import { download } from "../core/files.js";
import { attempt, notify } from "../core/notice.js";
import { button } from "../parts/controls.js";
import { toQuestion } from "../screens/plan.js";
import { writeLink } from "../state/link.js";

/** A link holds a table. That of a whole game is the table as it stands, without the game's past. */
function toLinkedDoc(sitting, turn) {
  if (!sitting.isGame) return sitting.getSettledDoc();
  if (!turn) return { table: {}, draft: {} };
  const { now, room, position, played } = turn;
  const partners = position?.partner?.roll?.split(" ").map((each) => `p${each}`) ?? [];
  const roll = [...(position?.roll?.split(" ") ?? []), ...partners];
  const draft = now.beaten ? {} : { card: room?.copy?.id, option: room?.option, roll, actions: played };
  return { table: now, draft };
}

async function copyLink(link) {
  /** @type {HTMLInputElement} */ (document.querySelector("dialog input")).select();
  // Only a page from HTTPS or from this computer has a clipboard to write to.
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  notify(isCopied ? "The link is copied." : "The link is selected. Copy it with your browser.");
}

export function shareDialog(sitting) {
  const turn = sitting.look().latest;
  const url = new URL(writeLink(toLinkedDoc(sitting, turn), sitting.cards), location.href).href;
  const savePicture = () =>
    attempt(async () => {
      const { svg } = await call("solve", { ...toQuestion(sitting, turn), played: turn.played, svg: true });
      download("plan.svg", "image/svg+xml", svg);
    });
  const body = [
    h("label.field", h("span", "Link"), h("input", { type: "text", readonly: "", value: url })),
    h(
      "div.row",
      // The browser rejects the promise if the user closes its list of apps.
      "share" in navigator && button("Send it…", () => navigator.share({ url }).catch(() => {}), { class: "primary" }),
      button("Copy the link", () => copyLink(url)),
      turn?.position && button("Save the plan as a picture", savePicture),
    ),
    h(
      "p.muted",
      `The link holds the whole table${sitting.cards ? ", with your own cards" : ""}. Opening it leaves your friend's table as it is.`,
    ),
  ];
  return { title: "Share", body };
}
