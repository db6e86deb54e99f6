import { actionButton, openDialog } from "../lib/dialog";
import { element, find } from "../lib/dom";
import { reason } from "../lib/errors";
import { book, thisPage } from "../work/catalog";
import { draftListings } from "../work/parts";
import type { SavedCell } from "../work/saved";
import { cellStore } from "../work/store";
import { fromLink, linkMark, type Shared, t } from "./link";

function explain(words: string, ...more: Node[]): void {
  openDialog("shared", t("shared"), element("p", {}, words), ...more);
}

/** Shows a link's code in its cell and in those that it uses, as the sender had them. */
function visit(target: SavedCell, saved: readonly SavedCell[], shared: Shared): void {
  const { root, uses } = target.cell;
  const involved = [...saved.filter(({ cell }) => uses.includes(cell)), target];
  const leave = (keep: boolean): void => {
    for (const each of involved) each.endVisit(keep);
    for (const note of notes) note.remove();
    history.replaceState(null, "", `#${encodeURIComponent(root.id)}`);
    find(root, '[data-action="run"]').focus();
  };
  const notes = involved.map((each) => {
    const { id } = each.cell;
    const source = each === target ? shared.source : shared.uses.find((used) => used.id === id)?.source;
    // The link has no say over a used cell's input.
    each.startVisit(
      each === target
        ? { source, stdin: shared.stdin, shape: shared.shape }
        : { ...each.record.draft, source, base: undefined },
    );
    const edited = shared.uses.map((used) => used.id).join(", ");
    const words =
      each === target
        ? t("visiting") + (edited && ` ${t("alsoEdited", { cells: edited })}`)
        : t("used", { id: shared.cell });
    const note = element(
      "div",
      { class: "work-note work-row", "data-role": "visiting", tabindex: "-1" },
      element("span", {}, words),
      actionButton("keep-shared", t("keep"), () => leave(true)),
      actionButton("leave-shared", t("leave"), () => leave(false)),
    );
    find(each.cell.root, ".cell-head").after(note);
    return note;
  });
  history.scrollRestoration = "manual";
  root.scrollIntoView();
  notes.at(-1)?.focus({ preventScroll: true });
}

function open(saved: readonly SavedCell[], shared: Shared): void {
  const here = shared.book === book && shared.page === thisPage;
  const target = here ? saved.find(({ cell }) => cell.id === shared.cell) : undefined;
  const fits = shared.uses.every(({ id }) => target?.cell.uses.some((used) => used.id === id));
  if (target && fits) visit(target, saved, shared);
  else explain(t("gone", { id: shared.cell }), ...[...shared.uses, shared].flatMap(draftListings));
}

/** Opens the share link in the page's address, if there is one. */
export function attachVisit(saved: readonly SavedCell[]): void {
  if (location.hash.startsWith(linkMark)) {
    fromLink(location.hash).then(
      (shared) => open(saved, shared),
      (error) => explain(reason(error)),
    );
  }
  // A step view or a race in use runs whatever enters its cell, so a link always gets a fresh page.
  addEventListener("hashchange", () => {
    if (!location.hash.startsWith(linkMark)) return;
    if (cellStore.trouble)
      explain(t("unsaved"), element("a", { href: location.href, target: "_blank" }, t("newTab")));
    else location.reload();
  });
}
