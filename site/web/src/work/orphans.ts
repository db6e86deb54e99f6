import { element } from "../lib/dom";
import { type CellRecord, cellKind, sameDraft } from "../model/records";
import type { Place } from "../model/store";
import { pages, thisPage } from "./catalog";
import { discardButton, draftListings, t } from "./parts";
import { cellStore } from "./store";

function isOrphan([[page = "", cell = ""], { draft, earlier }]: [Place, CellRecord]): boolean {
  const listed = thisPage === "index" || thisPage === page;
  return listed && !pages.get(page)?.cells.includes(cell) && (earlier.length > 0 || !sameDraft(draft, {}));
}

function item([place, { draft, earlier }]: [Place, CellRecord]): HTMLElement {
  const discard = discardButton(() => cellStore.update(place, () => cellKind.empty));
  const drafts = [draft, ...earlier.map((entry) => entry.draft).reverse()];
  const head = element("div", { class: "work-row" }, element("span", {}, place.join(" / ")), discard);
  return element("div", {}, head, ...drafts.flatMap(draftListings));
}

/** Shows work on cells that the book no longer has: a lesson's own, or on the contents page all of it. */
export function attachOrphans(): void {
  const list = element("details", { class: "work-note work-orphans", "data-role": "orphans" });
  let drawn = "[]";
  const draw = (): void => {
    const orphans = cellStore.all().filter(isOrphan);
    if (JSON.stringify(orphans) === drawn) return;
    drawn = JSON.stringify(orphans);
    const hadFocus = list.contains(document.activeElement);
    const summary = element("summary", {}, t("orphans", { count: orphans.length }));
    list.replaceChildren(summary, ...orphans.map(item));
    if (orphans.length > 0) document.querySelector(".opening")?.after(list);
    else list.remove();
    if (hadFocus) summary.focus();
  };
  cellStore.on("change", draw);
  draw();
}
