import { actionButton, openDialog } from "../lib/dialog";
import { element } from "../lib/dom";
import { lang } from "../lib/page";
import { current } from "../model/notebook";
import { additionsTo, isAdditions, type NotebookRecord, unpacker } from "../model/shelf";
import { notebookURL, pageURL } from "../work/catalog";
import { discardButton } from "../work/parts";
import { core } from "./core";
import { t, titleOf } from "./parts";

/** Korean spaces its compounds freely. */
const fold = (text: string): string => text.normalize("NFC").toLowerCase().replace(/\s+/g, "");

interface Listed {
  id: string;
  record: NotebookRecord;
  name: string;
  url: string;
  lines: string[];
  folded: string;
}

function listed(id: string, record: NotebookRecord): Listed[] {
  const lines = current(record.entries).flatMap(({ draft }) => draft.source?.split("\n") ?? []);
  const page = id.slice(additionsTo("").length);
  // What was added to a lesson opens there, unless the book has lost the lesson.
  const lesson = isAdditions(id) ? pageURL(page) : undefined;
  if (isAdditions(id) && record.entries.length === 0) return [];
  const name = isAdditions(id) ? t("inLesson", { page: record.title || page }) : titleOf(record);
  return [
    { id, record, name, url: lesson ?? notebookURL(id), lines, folded: fold([name, ...lines].join("")) },
  ];
}

/** Unpacking a full shelf takes a while, and a change to it leaves most records as they were. */
const known = new WeakMap<NotebookRecord, Promise<Listed[]>>();

function listing(id: string, record: NotebookRecord): Promise<Listed[]> {
  const found = known.get(record) ?? unpacker(record).then((unpacked) => listed(id, unpacked(record)));
  known.set(record, found);
  return found;
}

/** The list of the reader's notebooks, to search, open, delete and bring back. */
export function openLibrary(openID: string, onDelete: (id: string) => void): void {
  const { shelf } = core;
  const field = element("input", {
    type: "search",
    "aria-label": t("search"),
    placeholder: t("search"),
    autofocus: "",
  });
  const status = element("div", { class: "library-status work-row", role: "status" });
  const list = element("ul", { class: "library" });
  const bin = element("details", { class: "entries-removed", "data-role": "deleted" });
  let all: Listed[] = [];

  const mark = (id: string, deleted: number | undefined): void => {
    status.replaceChildren();
    shelf.update([id], (record) => ({ ...record, deleted }));
    field.focus();
  };
  const item = ({ id, record, name, url, lines }: Listed, words: string[]): HTMLElement => {
    const link = element("a", { href: url, ...(id === openID && { "aria-current": "true" }) }, name);
    link.addEventListener("click", () => dialog.close());
    const when = dates.format(record.at);
    const about = element(
      "small",
      {},
      `${when} · ${t("entryCount", { count: current(record.entries).length })}`,
    );
    const hit = lines.find((line) => words.some((word) => fold(line).includes(word)));
    const row = element(
      "li",
      {},
      element("div", {}, link, about, hit ? element("code", {}, hit.trim().slice(0, 200)) : ""),
    );
    if (url !== notebookURL(id)) return row;
    const remove = actionButton("delete-notebook", t("delete"), () => {
      mark(id, Date.now());
      onDelete(id);
      const undo = actionButton("undo", t("undo"), () => mark(id, undefined));
      status.replaceChildren(element("span", {}, t("deleted", { name })), undo);
      undo.focus();
    });
    remove.setAttribute("aria-label", `${t("delete")}: ${name}`);
    row.append(remove);
    return row;
  };
  const deletedItem = ({ id, name }: Listed): HTMLElement =>
    element(
      "div",
      { class: "work-row" },
      element("span", {}, name),
      actionButton("bring-back", t("bringBack"), () => mark(id, undefined)),
      discardButton(() => {
        status.replaceChildren();
        shelf.update([id], () => shelf.kind.empty);
        field.focus();
      }),
    );
  const draw = (): void => {
    const words = field.value.split(/\s+/).map(fold).filter(Boolean);
    const found = all.filter(
      ({ record, folded }) => !record.deleted && words.every((word) => folded.includes(word)),
    );
    list.replaceChildren(...found.map((each) => item(each, words)));
    if (found.length === 0) list.append(element("li", {}, t(words.length > 0 ? "noMatch" : "noNotebooks")));
    const deleted = all.filter(({ record }) => record.deleted);
    bin.replaceChildren(
      element("summary", {}, t("deletedList", { count: deleted.length })),
      ...deleted.map(deletedItem),
    );
    bin.hidden = deleted.length === 0;
  };
  let readings = 0;
  const read = async (): Promise<void> => {
    const reading = ++readings;
    const records = await Promise.all(shelf.all().map(([[id = ""], record]) => listing(id, record)));
    if (reading !== readings) return;
    all = records.flat().sort((a, b) => b.record.at - a.record.at);
    draw();
  };

  const dates = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });
  bin.hidden = true;
  field.addEventListener("input", draw);
  const dialog = openDialog("notebooks", t("library"), field, status, list, bin);
  dialog.addEventListener(
    "close",
    shelf.on("change", () => void read()),
  );
  void read();
}
