import type { Cell } from "../cell/cell";
import { actionButton, openDialog } from "../lib/dialog";
import { element, find } from "../lib/dom";
import { reason } from "../lib/errors";
import { book, notebookURL, pageURL, thisPage } from "../work/catalog";
import { fromLink, linkMark, notebookMark, t, toFragment } from "./link";

const onThisComputer = ["", "localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

export function offerLink(fragment: string, title: string, words: string): void {
  const link = new URL(fragment, location.href).href;
  const field = element("input", { readonly: "", "aria-label": t("link"), value: link, autofocus: "" });
  const status = element("div", { class: "work-report", role: "status" });
  const copy = async (): Promise<void> => {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      status.textContent = t("copied");
    } catch {
      // A page on plain HTTP has no clipboard.
      status.textContent = t(document.execCommand("copy") ? "copied" : "copyYourself");
    }
  };
  const about = element("p", {}, words, onThisComputer ? ` ${t("local")}` : "");
  const row = element(
    "div",
    { class: "dialog-row" },
    field,
    actionButton("copy-link", t("copy"), () => void copy()),
  );
  openDialog("share", title, about, row, status);
  field.select();
}

/** The Share button, in the cell's head because its toolbar is full on a phone. */
export function attachSharing(cell: Cell): void {
  const button = actionButton("share", t("share"), () => {
    const uses = cell.uses
      .filter((used) => used.source !== used.spec.source)
      .map(({ id, source }) => ({ id, source }));
    const { id, source, stdin, ownShape: shape } = cell;
    toFragment({ book, page: thisPage, cell: id, source, stdin, shape, uses }).then(
      (fragment) => offerLink(fragment, t("title"), t("about")),
      (error) => cell.report(error),
    );
  });
  button.className = "link-button cell-share";
  find(cell.root, ".cell-head").append(button);
}

/** A form that opens, in this copy of the book, a link that was made in another. */
export function linkOpener(): HTMLElement[] {
  const field = element("input", { "aria-label": t("link"), placeholder: t("paste"), autocomplete: "off" });
  const problem = element("div", { class: "work-report", role: "status" });
  const open = async (): Promise<void> => {
    const link = field.value;
    try {
      const mark = link.includes(notebookMark) ? notebookMark : linkMark;
      const page = mark === notebookMark ? notebookURL() : pageURL((await fromLink(link)).page);
      field.closest("dialog")?.close();
      location.href = new URL(link.slice(link.indexOf(mark)), page ?? location.href).href;
    } catch (error) {
      problem.textContent = reason(error);
    }
  };
  field.addEventListener("keydown", (event) => event.key === "Enter" && void open());
  const row = element(
    "div",
    { class: "dialog-row" },
    field,
    actionButton("open-link", t("open"), () => void open()),
  );
  return [element("h3", {}, t("openTitle")), row, problem];
}
