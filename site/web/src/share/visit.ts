import type { Cell } from "../cell/cell";
import { actionButton, openDialog } from "../lib/dialog";
import { element, find } from "../lib/dom";
import { reason } from "../lib/errors";
import type { Draft } from "../model/records";
import { book, thisPage } from "../work/catalog";
import { draftListings } from "../work/parts";
import { trouble } from "../work/store";
import { fromLink, linkMark, type Shared, t } from "./link";

function explain(words: string, ...more: Node[]): void {
  openDialog("shared", t("shared"), element("p", {}, words), ...more);
}

/** Keeps this tab's edits to a link, so that a reload or the other language shows them again. */
const editsKey = "mazebook:visit";

function recallEdits(link: string): Map<string, Draft> {
  try {
    const [kept, edits] = JSON.parse(sessionStorage.getItem(editsKey) ?? "[]");
    return new Map(kept === link ? edits : []);
  } catch {
    return new Map();
  }
}

function rememberEdits(link: string, cells: readonly Cell[]): void {
  const edits = cells.filter(({ work }) => work.visiting).map(({ id, work }) => [id, work.draft]);
  try {
    sessionStorage.removeItem(editsKey);
    if (edits.length > 0) sessionStorage.setItem(editsKey, JSON.stringify([link, edits]));
  } catch {
    // They are among the earlier versions too.
  }
}

/** The fragment of the link that is being visited. */
let visited: string | undefined;

/** Shows a link's code in its cell and in those that it uses, as the sender had them. */
function visit(target: Cell, shared: Shared): void {
  const { root, uses } = target;
  const involved = [...uses, target];
  const link = location.hash;
  visited = link;
  const edits = recallEdits(link);
  addEventListener("pagehide", () => rememberEdits(link, involved));
  const leave = (keep: boolean): void => {
    visited = undefined;
    for (const { work } of involved) work.endVisit(keep);
    for (const note of notes) note.remove();
    history.replaceState(null, "", `#${encodeURIComponent(root.id)}`);
    find(root, '[data-action="run"]').focus();
  };
  const notes = involved.map((each) => {
    const { id, work } = each;
    const source = each === target ? shared.source : shared.uses.find((used) => used.id === id)?.source;
    // The link has no say over a used cell's input.
    const rest = each === target ? { stdin: shared.stdin, shape: shared.shape } : work.draft;
    work.startVisit({ ...rest, source }, edits.get(id));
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
    find(each.root, ".cell-head").after(note);
    return note;
  });
  history.scrollRestoration = "manual";
  root.scrollIntoView();
  notes.at(-1)?.focus({ preventScroll: true });
}

function open(cells: readonly Cell[], shared: Shared): void {
  const here = shared.book === book && shared.page === thisPage;
  const target = here ? cells.find(({ id }) => id === shared.cell) : undefined;
  const fits = shared.uses.every(({ id }) => target?.uses.some((used) => used.id === id));
  if (target && fits) visit(target, shared);
  else explain(t("gone", { id: shared.cell }), ...[...shared.uses, shared].flatMap(draftListings));
}

/** Opens the share link in the page's address, if there is one. */
export function attachVisit(cells: readonly Cell[]): void {
  if (location.hash.startsWith(linkMark)) {
    fromLink(location.hash).then(
      (shared) => open(cells, shared),
      (error) => explain(reason(error)),
    );
  }
  // A step view or a race in use runs whatever enters its cell, so a link always gets a fresh page.
  addEventListener("hashchange", () => {
    if (location.hash === visited) return;
    // A jump within the page leaves the link in the address, for a reload to find.
    if (!location.hash.startsWith(linkMark)) history.replaceState(null, "", visited);
    else if (trouble())
      explain(t("unsaved"), element("a", { href: location.href, target: "_blank" }, t("newTab")));
    else location.reload();
  });
}
