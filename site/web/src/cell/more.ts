import { element, find } from "../lib/dom";
import { translator } from "../lib/translate";
import type { Cell } from "./cell";
import messages from "./messages.json";

const t = translator(messages);

/** On a phone, the toolbar keeps to one row and this button unfolds the rest. */
export function attachMore(cell: Cell): void {
  const button = element("button", { type: "button", "data-action": "more", "aria-label": t("more") }, "⋯");
  const bar = find(cell.root, ".cell-bar");
  button.setAttribute("aria-expanded", "false");
  button.addEventListener("click", () => {
    button.setAttribute("aria-expanded", String(bar.toggleAttribute("data-unfolded")));
  });
  bar.append(button);
}
