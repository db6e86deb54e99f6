import { actionButton } from "../lib/dialog";
import { element, find } from "../lib/dom";
import { lang } from "../lib/page";
import { type CellRecord, type Earlier, sameDraft } from "../model/records";
import type { CellWork } from "../model/work";
import { discardButton, draftListings, listing, t } from "./parts";

const reasons = ["reset", "file", "link", "tab", "input", "problem", "damaged"] as const;

function row(...children: (Node | string)[]): HTMLElement {
  return element("div", { class: "work-row" }, ...children);
}

function changedOriginal(work: CellWork): HTMLElement {
  const { source, fingerprint } = work.original;
  const take = actionButton("take-original", t("takeOriginal"), () =>
    work.use({ ...work.draft, source: undefined, base: undefined }),
  );
  const keep = actionButton("keep-mine", t("keepMine"), () =>
    work.slot.update((record) => ({ ...record, draft: { ...record.draft, base: fingerprint } })),
  );
  return element(
    "div",
    { class: "work-note", "data-role": "changed" },
    row(element("span", {}, t("changed")), take, keep),
    element("details", {}, element("summary", {}, t("newOriginal")), listing(source)),
  );
}

function earlierItem(work: CellWork, entry: Earlier): HTMLElement {
  const { draft, why, at } = entry;
  const when = new Date(at).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
  const known = reasons.find((each) => each === why) ?? "replaced";
  const reason = t(known === "input" ? "formerInput" : known);
  const restore = actionButton("restore", t("restore"), () => work.restore(entry));
  const discard = discardButton(() => work.discard(draft));
  // A damaged record has no time, and is not code as it stands.
  const head =
    why === "damaged"
      ? row(element("span", {}, reason), discard)
      : row(element("span", {}, `${reason} · ${when}`), restore, discard);
  return element("div", {}, head, ...draftListings(draft));
}

/** Why the cell does not show what is stored for it, if it does not. */
function unreadable(work: CellWork, { draft, earlier }: CellRecord): string {
  if (work.slot.isNewer()) return t("newerCell");
  return sameDraft(draft, {}) && earlier.some(({ why }) => why === "damaged") ? t("damagedCell") : "";
}

/** Under the toolbar, and only when there is one: a note on the saved work, Undo reset, and earlier versions. */
export function attachVersions(work: CellWork, root: HTMLElement, after = find(root, ".cell-bar")): void {
  const { original: spec } = work;
  const panel = element("div", { class: "cell-work" });
  const list = element("details", { class: "work-earlier", "data-role": "earlier" });
  let drawn = "";

  const draw = (): void => {
    const record = work.slot.get();
    const { draft, earlier } = record;
    const trouble = unreadable(work, record);
    const changed =
      spec.fingerprint !== undefined &&
      draft.source !== undefined &&
      draft.source !== spec.source &&
      draft.base !== spec.fingerprint;
    const last = earlier.at(-1);
    const undoable = last?.why === "reset" && sameDraft(draft, {});
    const state = JSON.stringify([work.visiting, trouble, changed, undoable, earlier.map(({ at }) => at)]);
    if (state === drawn) return;
    drawn = state;

    const hadFocus = panel.contains(document.activeElement);
    panel.replaceChildren();
    if (work.visiting) return;
    if (trouble) panel.append(element("div", { class: "work-note", "data-role": "unreadable" }, trouble));
    if (changed) panel.append(changedOriginal(work));
    if (undoable) panel.append(actionButton("undo-reset", t("undoReset"), () => work.restore(last)));
    if (last) {
      const summary = element("summary", {}, t("earlier", { count: earlier.length }));
      list.replaceChildren(summary, ...earlier.map((entry) => earlierItem(work, entry)).reverse());
      panel.append(list);
    }
    if (hadFocus) (last ? find(list, "summary") : find(root, ".cell-bar button")).focus();
  };
  after.after(panel);
  work.on("change", draw);
  draw();
}
