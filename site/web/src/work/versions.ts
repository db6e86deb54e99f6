import { actionButton } from "../lib/dialog";
import { element, find } from "../lib/dom";
import { lang } from "../lib/page";
import { discardButton, draftListings, listing, t } from "./parts";
import { type CellRecord, type Earlier, sameDraft, without } from "./records";
import type { SavedCell } from "./saved";

const reasons = ["reset", "file", "link", "tab", "damaged"] as const;

function row(...children: (Node | string)[]): HTMLElement {
  return element("div", { class: "work-row" }, ...children);
}

function changedOriginal(saved: SavedCell): HTMLElement {
  const { source, fingerprint } = saved.cell.spec;
  const take = actionButton("take-original", t("takeOriginal"), () =>
    saved.use({ ...saved.record.draft, source: undefined, base: undefined }, "replaced"),
  );
  const keep = actionButton("keep-mine", t("keepMine"), () =>
    saved.update((record) => ({ ...record, draft: { ...record.draft, base: fingerprint } })),
  );
  return element(
    "div",
    { class: "work-note", "data-role": "changed" },
    row(element("span", {}, t("changed")), take, keep),
    element("details", {}, element("summary", {}, t("newOriginal")), listing(source)),
  );
}

function earlierItem(saved: SavedCell, { draft, why, at }: Earlier): HTMLElement {
  const when = new Date(at).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
  const reason = t(reasons.find((known) => known === why) ?? "replaced");
  const restore = actionButton("restore", t("restore"), () => saved.use(draft, "replaced"));
  const discard = discardButton(() =>
    saved.update((record) => ({ ...record, earlier: without(record.earlier, draft) })),
  );
  // A damaged record has no time, and is not code as it stands.
  const head =
    why === "damaged"
      ? row(element("span", {}, reason), discard)
      : row(element("span", {}, `${reason} · ${when}`), restore, discard);
  return element("div", {}, head, ...draftListings(draft));
}

/** Why the cell does not show what is stored for it, if it does not. */
function unreadable(saved: SavedCell, { draft, earlier }: CellRecord): string {
  if (saved.isNewer) return t("newerCell");
  return sameDraft(draft, {}) && earlier.some(({ why }) => why === "damaged") ? t("damagedCell") : "";
}

/** Under the toolbar, and only when there is one: a note on the saved work, Undo reset, and earlier versions. */
export function attachVersions(saved: SavedCell): void {
  const { root, spec } = saved.cell;
  const panel = element("div", { class: "cell-work" });
  const list = element("details", { class: "work-earlier", "data-role": "earlier" });
  let drawn = "";

  const draw = (): void => {
    const { record } = saved;
    const { draft, earlier } = record;
    const trouble = unreadable(saved, record);
    const changed =
      draft.source !== undefined && draft.source !== spec.source && draft.base !== spec.fingerprint;
    const last = earlier.at(-1);
    const undoable = last?.why === "reset" && sameDraft(draft, {});
    const state = JSON.stringify([saved.visiting, trouble, changed, undoable, earlier.map(({ at }) => at)]);
    if (state === drawn) return;
    drawn = state;

    const hadFocus = panel.contains(document.activeElement);
    panel.replaceChildren();
    if (saved.visiting) return;
    if (trouble) panel.append(element("div", { class: "work-note", "data-role": "unreadable" }, trouble));
    if (changed) panel.append(changedOriginal(saved));
    if (undoable)
      panel.append(actionButton("undo-reset", t("undoReset"), () => saved.use(last.draft, "replaced")));
    if (last) {
      const summary = element("summary", {}, t("earlier", { count: earlier.length }));
      list.replaceChildren(summary, ...earlier.map((entry) => earlierItem(saved, entry)).reverse());
      panel.append(list);
    }
    if (hadFocus) (last ? find(list, "summary") : find(root, '[data-action="run"]')).focus();
  };
  find(root, ".cell-bar").after(panel);
  saved.on("change", draw);
  draw();
}
