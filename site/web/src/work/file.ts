// The export file: see content/docs/formats.md.
import { download } from "../lib/dom";
import { isNewer, listOf, objectOf, optional, parseJSON, text } from "../lib/shape";
import { type CellRecord, cellKind, conflict, type PageRecord, pageKind } from "../model/records";
import { type NotebookRecord, notebookKind, readShelf } from "../model/shelf";
import { settings } from "../settings/settings";
import { book } from "./catalog";
import { t } from "./parts";
import { cellStore, pageStore, shelf } from "./store";

const format = "mazebook-work";
const version = 1;
const maxMiB = 64;

export interface WorkFile {
  book: string;
  name?: string;
  cells: { page: string; cell: string; work: CellRecord }[];
  pages: { page: string; work: PageRecord }[];
  notebooks?: { id: string; work: NotebookRecord }[];
}

const fields = {
  version: (stated: unknown): boolean => stated === version,
  book: text,
  name: optional(text),
  cells: listOf(objectOf({ page: text, cell: text, work: cellKind.valid })),
  pages: listOf(objectOf({ page: text, work: pageKind.valid })),
  notebooks: optional(listOf(objectOf({ id: text, work: notebookKind.valid }))),
};

export function readersName(): string {
  const { name } = settings.current;
  return typeof name === "string" ? name.trim() : "";
}

/** Downloads all work on this book, with what storage had no room for. */
export async function exportWork(): Promise<void> {
  const notebooks = (await readShelf(shelf)).map(([id, work]) => ({ id, work }));
  const name = readersName();
  const work: WorkFile = {
    book,
    ...(name && { name }),
    cells: cellStore.all().map(([[page = "", cell = ""], work]) => ({ page, cell, work })),
    pages: pageStore.all().map(([[page = ""], work]) => ({ page, work })),
    ...(notebooks.length > 0 && { notebooks }),
  };
  const json = JSON.stringify({ format, version, ...work }, null, 2);
  const today = new Date().toLocaleDateString("sv"); // 2026-01-31
  const inFileName = name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  download(`${[book, ...inFileName, today].join("-")}.json`, "application/json", json);
}

/** Checks the whole file, and throws the reason if any of it is unfit. */
export async function readWorkFile(file: File): Promise<WorkFile> {
  if (file.size > maxMiB << 20) throw new Error(t("tooLarge", { limit: maxMiB }));
  const json = await file.text();
  const value = parseJSON(json);
  if (value === undefined && json.includes(format)) throw new Error(t("cutShort"));
  if (!objectOf({ format: (stated) => stated === format })(value)) throw new Error(t("notOurs"));
  if (isNewer(value, version)) throw new Error(t("newerFile"));
  for (const [field, check] of Object.entries(fields)) {
    if (!objectOf({ [field]: check })(value)) throw new Error(t("badField", { field }));
  }
  return value as WorkFile;
}

/** Adds a file's work on lessons to the present work, and returns the cells where the two disagreed. */
export function importWork({ cells, pages }: WorkFile): WorkFile["cells"] {
  const conflicts = cells.filter(({ page, cell, work }) =>
    conflict(cellStore.get([page, cell]).draft, work.draft),
  );
  cellStore.updateAll(
    cells.map(({ page, cell, work }) => [[page, cell], (mine) => cellKind.merge(mine, work, "file")]),
  );
  pageStore.updateAll(pages.map(({ page, work }) => [[page], (mine) => pageKind.merge(mine, work, "file")]));
  return conflicts;
}
