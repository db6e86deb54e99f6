// The export file: see content/docs/formats.md.
import { element } from "../lib/dom";
import { isNewer, listOf, objectOf, parseJSON, text } from "../lib/shape";
import { type CellRecord, cellKind, conflict, type PageRecord, pageKind } from "../model/records";
import { book } from "./catalog";
import { t } from "./parts";
import { cellStore, pageStore } from "./store";

const format = "mazebook-work";
const version = 1;
const maxMiB = 64;

export interface WorkFile {
  book: string;
  cells: { page: string; cell: string; work: CellRecord }[];
  pages: { page: string; work: PageRecord }[];
}

const fields = {
  version: (stated: unknown): boolean => stated === version,
  book: text,
  cells: listOf(objectOf({ page: text, cell: text, work: cellKind.valid })),
  pages: listOf(objectOf({ page: text, work: pageKind.valid })),
};

/** Downloads all work on this book, with what storage had no room for. */
export function exportWork(): void {
  const work: WorkFile = {
    book,
    cells: cellStore.all().map(([[page = "", cell = ""], work]) => ({ page, cell, work })),
    pages: pageStore.all().map(([[page = ""], work]) => ({ page, work })),
  };
  const json = JSON.stringify({ format, version, ...work }, null, 2);
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  const today = new Date().toLocaleDateString("sv"); // 2026-01-31
  element("a", { href, download: `${book}-${today}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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

/** Adds a file's work to the present work, and returns the cells where the two disagreed. */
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
